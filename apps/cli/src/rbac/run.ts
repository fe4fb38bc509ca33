import { preflightReader, referenceReader } from "../install/rbac.ts";
import { printJson, warn } from "../output/print.ts";
import { toYamlStream } from "../output/yaml.ts";

export interface RbacOptions {
  preflight?: true;
  namespace: string;
  output: "yaml" | "json";
}

/** `hawser rbac`. */
export async function runRbac(
  families: readonly string[],
  { preflight, namespace, output }: RbacOptions,
): Promise<void> {
  const lists = [...new Set(families)].map((name) =>
    preflight ? preflightReader(name) : referenceReader(name, namespace),
  );
  const items = (await Promise.all(lists)).flat();
  if (output === "json") printJson({ apiVersion: "v1", kind: "List", items });
  else process.stdout.write(toYamlStream(items));
  if (items.length === 0) warn("no role is needed: these families refer to no other's kinds");
}
