import { isDeepStrictEqual } from "node:util";

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The text in `value`, or undefined. Like Terraform, we read an empty string as unset. */
export const asText = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** A natural key, which may be a number such as a port, as the text that a record keeps. */
export const asKey = (value: unknown): string | undefined =>
  typeof value === "number" ? String(value) : asText(value);

export function valueAt(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const step of path) value = Array.isArray(value) ? value[Number(step)] : asFields(value)[step];
  return value;
}

/** Every object at `path`, going through the lists on the way, each with the steps that lead to it. */
export function blocksAt(root: unknown, path: readonly string[], at: string[] = []): { block: Fields; at: string[] }[] {
  if (Array.isArray(root)) return root.flatMap((item, index) => blocksAt(item, path, [...at, String(index)]));
  if (!isFields(root)) return [];
  const [step, ...rest] = path;
  return step === undefined ? [{ block: root, at }] : blocksAt(root[step], rest, [...at, step]);
}

export function mapValues<T, U>(record: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  const mapped: Record<string, U> = {};
  for (const key of Object.keys(record)) setOwn(mapped, key, map(record[key] as T, key));
  return mapped;
}

export function pickBy<T>(record: Record<string, T>, keep: (value: T, key: string) => boolean): Record<string, T> {
  const kept: Record<string, T> = {};
  for (const key of Object.keys(record)) if (keep(record[key] as T, key)) setOwn(kept, key, record[key] as T);
  return kept;
}

/** Every poll comes through here, and `Object.fromEntries` would make an array for each key. A user's key may be any text. */
function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__")
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  else record[key] = value;
}

/** The JSON merge patch that turns `before` into `after`, or undefined when they are equal. */
export function mergePatchOf(before: Fields, after: Fields): Fields | undefined {
  const patch: [string, unknown][] = [];
  for (const key of Object.keys(before)) {
    if (!Object.hasOwn(after, key) && before[key] !== undefined) patch.push([key, null]);
  }
  for (const key of Object.keys(after)) {
    const old = Object.hasOwn(before, key) ? before[key] : undefined;
    const next = after[key];
    if (old === next) continue;
    if (isFields(old) && isFields(next)) {
      const inner = mergePatchOf(old, next);
      if (inner) patch.push([key, inner]);
    } else if (!isDeepStrictEqual(old, next)) patch.push([key, next ?? null]);
  }
  return patch.length > 0 ? Object.fromEntries(patch) : undefined;
}

export { messageOf } from "@hawser/kube";
