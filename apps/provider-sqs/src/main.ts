import { runFamily } from "@hawser/binding";
import { family } from "@hawser/sqs";

await runFamily(family);
