import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Family } from "@hawser/binding";
import { projectRoot } from "@hawser/sandbox";

const packages = join(projectRoot(), "packages");
const indexes = readdirSync(packages)
  .filter((name) => existsSync(join(packages, name, "src", "family.ts")))
  .map((name) => pathToFileURL(join(packages, name, "generated", "index.ts")).href);

/** Every generated family, so that a new kind joins each suite by itself. */
export const families: Family[] = await Promise.all(indexes.map(async (index) => (await import(index)).family));

export function familyNamed(name: string): Family {
  const family = families.find((each) => each.name === name);
  if (!family) throw new Error(`no family ${name}`);
  return family;
}

export async function sdkPackageOf(family: string): Promise<string> {
  return (await import(pathToFileURL(join(packages, family, "src", "family.ts")).href)).default.sdk.package;
}

/** The config and table of an object's kind, if it is a managed resource of ours. */
export function boundKindOf({ apiVersion, kind }: { apiVersion: string; kind: string }) {
  return families.find(({ name }) => apiVersion.startsWith(`${name}.`))?.kinds.find(({ table }) => table.kind === kind);
}
