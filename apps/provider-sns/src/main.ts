import { runFamily } from "@hawser/binding";
import { family } from "@hawser/sns";

await runFamily(family);
