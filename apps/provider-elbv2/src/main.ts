import { runFamily } from "@hawser/binding";
import { family } from "@hawser/elbv2";

await runFamily(family);
