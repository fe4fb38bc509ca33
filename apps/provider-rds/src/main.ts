import { runFamily } from "@hawser/binding";
import { family } from "@hawser/rds";

await runFamily(family);
