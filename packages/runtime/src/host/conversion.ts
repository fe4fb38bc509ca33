import { apiVersionOf, type KubeObject } from "@hawser/kube";
import { blocksAt, type Fields, isFields, valueAt } from "../json.ts";

/** How one version of a kind differs from the plainest spelling of its fields. */
export interface VersionShape {
  /** Dotted paths, without indices, of the single blocks that this version spells as lists. */
  lists: string[];
  /** A top-level field that only old versions have, and the field that it mirrors. */
  renamed?: Record<string, string>;
  /** Top-level fields that only old versions have, and that nothing replaces. */
  dropped?: string[];
  /** Top-level fields that only old versions can set, and that every version reports. */
  droppedFromSpec?: string[];
}

export interface Conversion {
  group: string;
  kind: string;
  /** Every served version. */
  versions: Record<string, VersionShape>;
}

const SECTIONS = [
  ["spec", "forProvider"],
  ["spec", "initProvider"],
  ["status", "atProvider"],
];

/** A copy of `object` at another version, given with or without its group. Throws when it cannot be spelt there. */
export function convertObject<T extends KubeObject>(conversion: Conversion, object: T, toVersion: string): T {
  return convertInPlace(conversion, structuredClone(object), toVersion);
}

/** For an object that nothing else holds. The API server has each write converted to every other version. */
export function convertInPlace<T extends KubeObject>(conversion: Conversion, object: T, toVersion: string): T {
  const apiVersion = toVersion.includes("/") ? toVersion : apiVersionOf({ ...conversion, version: toVersion });
  const from = shapeOf(conversion, object.apiVersion);
  const to = shapeOf(conversion, apiVersion);
  const converted = { ...object, apiVersion };
  for (const path of SECTIONS) {
    const section = valueAt(converted, path);
    if (!isFields(section)) continue;
    // Innermost first, so that an error spells the path as the object that was sent does.
    for (const list of onlyIn(from.lists, to.lists).sort().reverse()) unwrap(section, list, path);
    for (const list of onlyIn(to.lists, from.lists)) wrap(section, list);
    convertOldFields(section, from, to);
    if (path[0] !== "spec") continue;
    for (const field of onlyIn(from.droppedFromSpec, to.droppedFromSpec)) Reflect.deleteProperty(section, field);
  }
  return converted;
}

function shapeOf({ group, kind, versions }: Conversion, apiVersion: string): VersionShape {
  const found = Object.entries(versions).find(([version]) => apiVersionOf({ group, version }) === apiVersion);
  if (found === undefined) throw new Error(`${kind} has no version ${apiVersion}`);
  return found[1];
}

function onlyIn(these: string[] = [], those: string[] = []): string[] {
  return these.filter((item) => !those.includes(item));
}

/** Each block that may hold the last field of `path`. */
function holdersOf(section: Fields, path: string): { block: Fields; at: string[]; field: string }[] {
  const steps = path.split(".");
  const field = steps.pop() ?? "";
  return blocksAt(section, steps).map((holder) => ({ ...holder, field }));
}

function unwrap(section: Fields, path: string, sectionPath: string[]): void {
  for (const { block, at, field } of holdersOf(section, path)) {
    const items: unknown = block[field];
    if (!Array.isArray(items)) continue;
    if (items.length > 1) {
      throw new Error(`${[...sectionPath, ...at, field].join(".")} has ${items.length} items, but takes at most one`);
    }
    if (items.length === 0) Reflect.deleteProperty(block, field);
    else block[field] = items[0];
  }
}

function wrap(section: Fields, path: string): void {
  for (const { block, field } of holdersOf(section, path)) {
    if (isFields(block[field])) block[field] = [block[field]];
  }
}

function convertOldFields(section: Fields, from: VersionShape, to: VersionShape): void {
  for (const [old, current] of Object.entries(from.renamed ?? {})) {
    if (to.renamed?.[old] !== undefined) continue;
    if (section[old] !== undefined) section[current] = section[old];
    Reflect.deleteProperty(section, old);
  }
  for (const [old, current] of Object.entries(to.renamed ?? {})) {
    if (from.renamed?.[old] === undefined && section[current] !== undefined) section[old] = section[current];
  }
  for (const field of onlyIn(from.dropped, to.dropped)) Reflect.deleteProperty(section, field);
}
