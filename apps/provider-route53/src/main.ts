import { runFamily } from "@hawser/binding";
import { family } from "@hawser/route53";

await runFamily(family);
