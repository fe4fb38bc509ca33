/** A provider's API as plain data. docs/contributing/schema-updates.md explains each trait. */

/** By dotted path without indices: the type, then the traits. A path that starts with `$` is no field. */
export type View = Record<string, string[]>;

/** By kind, then by version. `m/` marks a version of the namespaced API group. */
export type Surface = Record<string, Record<string, View>>;

export const SECTIONS = { for: "spec.forProvider.", init: "spec.initProvider.", at: "status.atProvider." };

export type Section = keyof typeof SECTIONS;

/** `spec.forProvider.a.b` is the field `a.b` of the section `for`. Other paths have no section. */
export function splitPath(path: string): { section?: Section; field: string } {
  const found = Object.entries(SECTIONS).find(([, prefix]) => path.startsWith(prefix));
  return found ? { section: found[0] as Section, field: path.slice(found[1].length) } : { field: path };
}

export const parentOf = (path: string): string | undefined =>
  path.startsWith("$") || !path.includes(".") ? undefined : path.slice(0, path.lastIndexOf("."));
