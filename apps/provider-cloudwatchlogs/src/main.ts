import { runFamily } from "@hawser/binding";
import { family } from "@hawser/cloudwatchlogs";

await runFamily(family);
