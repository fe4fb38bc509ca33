import { runFamily } from "@hawser/binding";
import { family } from "@hawser/secretsmanager";

await runFamily(family);
