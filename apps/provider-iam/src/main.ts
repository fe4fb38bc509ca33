import { runFamily } from "@hawser/binding";
import { family } from "@hawser/iam";

await runFamily(family);
