import { runFamily } from "@hawser/binding";
import { family } from "@hawser/ecs";

await runFamily(family);
