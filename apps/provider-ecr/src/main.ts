import { runFamily } from "@hawser/binding";
import { family } from "@hawser/ecr";

await runFamily(family);
