import { runFamily } from "@hawser/binding";
import { family } from "@hawser/kms";

await runFamily(family);
