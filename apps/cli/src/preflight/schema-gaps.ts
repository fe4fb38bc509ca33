/** Where Hawser's schema of a kind has less than the cluster's, and which objects that matters to. */
import type { Schema } from "@hawser/catalog";
import type { KubeObject } from "@hawser/kube";
import { asFields, blocksAt, isFields } from "@hawser/runtime";

export interface Gap {
  /** Without the indices of lists. */
  path: string[];
  /** Set if we have the field, but not these values of it. */
  values?: unknown[];
}

/** The fields of `theirs` that `ours` lacks or gives another type, and the values that only `theirs` allows. */
export function gapsBetween(theirs: Schema, ours: Schema | undefined, path: string[] = []): Gap[] {
  if (ours?.type !== theirs.type && !(ours?.type === "number" && theirs.type === "integer")) return [{ path }];
  if (!ours || ours["x-kubernetes-preserve-unknown-fields"]) return [];
  if (theirs.items) return gapsBetween(theirs.items, ours.items, path);
  const values = theirs.enum?.filter((value) => ours.enum && !ours.enum.includes(value)) ?? [];
  if (values.length > 0) return [{ path, values }];
  const known = new Map(Object.entries(ours.properties ?? {}));
  const fields = Object.entries(theirs.properties ?? {});
  return fields.flatMap(([name, field]) => gapsBetween(field, known.get(name), [...path, name]));
}

export const describeGap = ({ path, values }: Gap): string => path.join(".") + (values ? `=${values.join("|")}` : "");

export function fallsIn(object: KubeObject, { path, values }: Gap): boolean {
  const field = path.at(-1) ?? "";
  const held = blocksAt(object, path.slice(0, -1)).flatMap(({ block }) =>
    Object.hasOwn(block, field) ? (block[field] ?? []) : [],
  );
  return held.some((value) => values?.includes(value) ?? true);
}

/** The paths of the fields of `value` that the schema does not have. */
export function unknownFields(value: unknown, schema: Schema, path: string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => unknownFields(item, schema.items ?? {}, path));
  if (!isFields(value) || !schema.properties) return [];
  const known = new Map(Object.entries(schema.properties));
  return Object.entries(value).flatMap(([name, field]) => {
    const inner = known.get(name);
    return inner ? unknownFields(field, inner, [...path, name]) : [...path, name].join(".");
  });
}

/** A field manager is named after its program, which in upstream's images is this. */
const UPSTREAM_MANAGER = "provider";

export interface ManagedFields {
  manager?: string;
  apiVersion?: string;
  fieldsV1?: unknown;
}

export const managedFieldsOf = ({ metadata }: KubeObject): ManagedFields[] =>
  (metadata.managedFields ?? []) as ManagedFields[];

/** The entries of users and their tools, as opposed to upstream's own. */
export const appliersOf = (object: KubeObject): ManagedFields[] =>
  managedFieldsOf(object).filter(({ manager, fieldsV1 }) => manager !== UPSTREAM_MANAGER && owns(fieldsV1, ["spec"]));

/** Whether upstream copied the field from AWS, and nobody asked for it. */
export function isLateInitialised(object: KubeObject, { path }: Gap): boolean {
  const owners = managedFieldsOf(object).filter(({ fieldsV1 }) => owns(fieldsV1, path));
  return owners.length > 0 && owners.every(({ manager }) => manager === UPSTREAM_MANAGER);
}

function owns(fields: unknown, [step, ...rest]: string[]): boolean {
  if (!isFields(fields)) return false;
  // An entry with nothing under it is an atomic list or map, and stands for all that is in it.
  if (step === undefined || Object.keys(fields).length === 0) return true;
  const items = Object.keys(fields).filter((key) => key.startsWith("k:"));
  return owns(fields[`f:${step}`], rest) || items.some((key) => owns(asFields(fields[key]), [step, ...rest]));
}
