import { runFamily } from "@hawser/binding";
import { family } from "@hawser/mq";

await runFamily(family);
