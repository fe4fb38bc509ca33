import { runFamily } from "@hawser/binding";
import { family } from "@hawser/acm";

await runFamily(family);
