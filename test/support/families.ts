import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Family } from "@hawser/binding";
import { familyFolder, projectRoot, sourceFamilies } from "@hawser/catalog";

const load = (family: string, file: string) =>
  import(pathToFileURL(join(projectRoot(), familyFolder(family), file)).href);

/** Every generated family, so that a new kind joins each suite by itself. */
export const families: Family[] = await Promise.all(
  sourceFamilies().map(async (name) => (await load(name, "generated/index.ts")).family),
);

export function familyNamed(name: string): Family {
  const family = families.find((each) => each.name === name);
  if (!family) throw new Error(`no family ${name}`);
  return family;
}

export async function sdkPackageOf(family: string): Promise<string> {
  return (await load(family, "src/family.ts")).default.sdk.package;
}

/** The config and table of an object's kind, if it is a managed resource of ours. */
export function boundKindOf({ apiVersion, kind }: { apiVersion: string; kind: string }) {
  return families.find(({ name }) => apiVersion.startsWith(`${name}.`))?.kinds.find(({ table }) => table.kind === kind);
}
