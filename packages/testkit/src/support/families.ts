/** Generated families, each loaded only by a test that asks for it, since each brings an SDK client. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BoundKind, Family } from "@hawser/binding";
import { familyFolder, projectRoot, sourceFamilies } from "@hawser/catalog";

const loaded = new Map<string, Family>();
const served = new Set(sourceFamilies());

const importFile = (file: string) => import(pathToFileURL(file).href);
const fileOf = (family: string, path: string) => join(projectRoot(), familyFolder(family), path);

export async function loadFamily(name: string): Promise<Family> {
  if (!served.has(name)) throw new Error(`There is no family ${name}, only ${[...served].join(", ")}.`);
  if (!loaded.has(name)) loaded.set(name, (await importFile(fileOf(name, "generated/index.ts"))).family);
  return familyNamed(name);
}

export function familyNamed(name: string): Family {
  const family = loaded.get(name);
  if (!family) throw new Error(`The family ${name} is not loaded. Name it to World.start, or call loadFamily.`);
  return family;
}

export async function sdkPackageOf(family: string): Promise<string> {
  return (await importFile(fileOf(family, "src/family.ts"))).default.sdk.package;
}

/** The family that serves an object's API group, if one does. */
export function familyOfObject({ apiVersion }: { apiVersion: string }): string | undefined {
  const [name = ""] = apiVersion.split(".");
  return served.has(name) ? name : undefined;
}

/** The config and table of an object's kind, if it is a managed resource of a family that is loaded. */
export function boundKindOf(object: { apiVersion: string; kind: string }): BoundKind | undefined {
  return loaded.get(familyOfObject(object) ?? "")?.kinds.find(({ table }) => table.kind === object.kind);
}

/** A path in the family's `test/`. */
export const testFileOf = (family: string, path: string) => fileOf(family, `test/${path}`);

/** The default export of a module in the family's `test/`, or an empty object if it has no such module. */
export async function testModuleOf<T extends object>(family: string, path: string): Promise<Partial<T>> {
  const file = testFileOf(family, path);
  return existsSync(file) ? (await importFile(file)).default : {};
}
