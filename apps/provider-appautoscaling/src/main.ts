import { runFamily } from "@hawser/binding";
import { family } from "@hawser/appautoscaling";

await runFamily(family);
