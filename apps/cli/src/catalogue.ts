import type { BoundKind, Family } from "@hawser/binding";
import { familyModules } from "../generated/families.ts";
import { didYouMean } from "./manifests/spelling.ts";

/** The AWS services that this build has a provider for. */
export const familyNames: readonly string[] = Object.keys(familyModules);

/** Loads a family's tables, hooks and SDK client. The error for an unknown name is fit for the user. */
export async function loadFamily(name: string): Promise<Family> {
  const load = familyNames.includes(name) ? familyModules[name] : undefined;
  if (!load) throw new Error(`unknown family ${name}${choices(name, familyNames)}`);
  return (await load()).family;
}

/** By family, what one of the files in its `src/tools/` exports, for the families that have that file. */
export async function loadAll<Module, Value>(
  loaders: Record<string, () => Promise<Module>>,
  pick: (module: Module) => Value,
): Promise<ReadonlyMap<string, Value>> {
  const loaded = Object.entries(loaders).map(async ([name, load]) => [name, pick(await load())] as const);
  return new Map(await Promise.all(loaded));
}

/** The kinds that the user named, in any letter case, or all of them when none is named. */
export function chooseKinds(kinds: readonly BoundKind[], names: readonly string[] = []): BoundKind[] {
  const known = kinds.map(({ table }) => table.kind);
  const unknown = names.find((name) => !known.some((kind) => sameName(kind, name)));
  if (unknown !== undefined) throw new Error(`unknown kind ${unknown}${choices(unknown, [...new Set(known)])}`);
  return kinds.filter(({ table }) => names.length === 0 || names.some((name) => sameName(table.kind, name)));
}

export interface CataloguedKind {
  family: Family;
  kind: BoundKind;
  namespaced: boolean;
}

/** Loads every family. */
export async function allKinds(): Promise<Omit<CataloguedKind, "namespaced">[]> {
  const families = await Promise.all(familyNames.map(loadFamily));
  return families.flatMap((family) => family.kinds.map((kind) => ({ family, kind })));
}

/** The managed kind of an object, in either scope. Any other object has none. */
export async function findKind(object: { apiVersion: string; kind: string }): Promise<CataloguedKind | undefined> {
  const [, name = "", namespaced] = /^([^./]+)\.aws(\.m)?\.upbound\.io\//.exec(object.apiVersion) ?? [];
  if (!familyNames.includes(name)) return undefined;
  const family = await loadFamily(name);
  const kind = family.kinds.find(({ table }) => table.kind === object.kind);
  return kind && { family, kind, namespaced: namespaced !== undefined };
}

function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function choices(name: string, known: readonly string[]): string {
  return didYouMean(name, known) || `; choose from ${known.join(", ")}`;
}
