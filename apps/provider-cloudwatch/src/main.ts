import { runFamily } from "@hawser/binding";
import { family } from "@hawser/cloudwatch";

await runFamily(family);
