import { join } from "node:path";
import { fileURLToPath } from "node:url";

export { slugOf } from "@hawser/catalog";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PLURALS_FILE = join(ROOT, "schemas", "upstream-plurals.json");

export const schemaFile = (family: string, name: "terraform" | "sdk" | "upstream"): string =>
  join(ROOT, "schemas", family, `${name}.json`);
