import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const schemaFile = (family: string, name: "terraform" | "sdk"): string =>
  join(ROOT, "schemas", family, `${name}.json`);

/** A kind's folder and file name: `TaskDefinition` is `task-definition`, and `VPCLink` is `vpc-link`. */
export const slugOf = (kind: string): string =>
  kind.replace(/([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3-$2$4").toLowerCase();
