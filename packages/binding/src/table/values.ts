/** Values of the spec, as the mapper and the comparison need them. */
import { hash } from "node:crypto";
import { asFields, asList, type Desired, type Fields, isFields, pickBy, type Place, valueAt } from "@hawser/runtime";
import type { KindConfig } from "../config/config.ts";
import { stableJson } from "./json-document.ts";
import type { Field } from "./table.ts";

/** Maps the block or blocks in a field's value. */
function mapBlocks(field: Field, value: unknown, map: (block: Fields, fields: Field[]) => Fields): unknown {
  const { fields } = field;
  if (!fields || value === undefined) return value;
  return field.many ? asList(value).map((item) => map(asFields(item), fields)) : map(asFields(value), fields);
}

const defined = (entries: [string, unknown][]): Fields =>
  Object.fromEntries(entries.filter(([, value]) => value !== undefined));

/** A map with a key is not zero, whatever its values. */
const isZero = (value: unknown): boolean => (isFields(value) ? Object.keys(value).length === 0 : isEmpty(value));

/** Only real fields: no refs or selectors, and no empty strings or other zeros that Terraform reads as unset. */
export function clean(fields: Field[], block: Fields): Fields {
  const cleaned: Fields = {};
  for (const field of fields) {
    const value = block[field.name] ?? undefined;
    const isBlank = value === undefined || (value === "" && field.zero !== "value");
    if (isBlank || (field.zero === "unset" && isZero(value))) continue;
    cleaned[field.name] = mapBlocks(field, value, (inner, innerFields) => clean(innerFields, inner));
  }
  return cleaned;
}

/** A value without the zeros that a create must not carry. */
export function forCreate(field: Field, value: unknown): unknown {
  if (field.zero !== undefined && field.zero !== "value" && isZero(value)) return undefined;
  return mapBlocks(field, value, (block, fields) =>
    defined(fields.map((inner) => [inner.name, forCreate(inner, block[inner.name])])),
  );
}

/** Zero values, which AWS often leaves out of a response. */
export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isFields(value)) return Object.values(value).every(isEmpty);
  return value === undefined || value === "" || value === false || value === 0;
}

/** A value without its zero-valued parts, as late initialisation copies it. */
export function withoutEmpty(field: Field, value: unknown): unknown {
  const pruned = mapBlocks(field, value, (block, fields) =>
    defined(fields.map((inner) => [inner.name, inner.statusOnly ? undefined : withoutEmpty(inner, block[inner.name])])),
  );
  return isEmpty(pruned) ? undefined : pruned;
}

/** Sets in one order and without repeats, so that AWS's ordering changes no status and no digest. */
export function sorted(field: Field, value: unknown): unknown {
  const inner = mapBlocks(field, value, (block, fields) =>
    defined(fields.map((each) => [each.name, sorted(each, block[each.name])])),
  );
  if (field.many !== "set" || !Array.isArray(inner)) return inner;
  const byText = new Map(inner.map((item: unknown) => [stableJson(item), item]));
  return [...byText.keys()].sort().map((key) => byText.get(key));
}

/** A place holds only text, so any other part is kept as JSON. */
export function placeValueOf({ name, type, many }: Field, place: Place): unknown {
  const text = place[name];
  return text === undefined || (type === "string" && !many) ? text : JSON.parse(text);
}

/** What is sent for a top-level field's value. */
export function toSend(config: KindConfig, { name }: Field, value: unknown): unknown {
  const encode = config.fields?.[name]?.encode;
  return encode && value !== undefined ? encode(value as never) : value;
}

export function digestOf(field: Field, value: unknown): string {
  return hash("sha256", stableJson(sorted(field, value)), "base64url").slice(0, 7);
}

/** What the record keeps of a value of the spec. */
export const appliedDigest = (config: KindConfig, field: Field, value: unknown): string =>
  digestOf(field, config.fields?.[field.name]?.meaning?.(value) ?? value);

/** `own` over `initial`, at every depth. Lists merge by index. */
export function mergeInitial(own: unknown, initial: unknown): unknown {
  if (Array.isArray(own)) return own.map((item, index) => mergeInitial(item, asList(initial)[index]));
  if (!isFields(own) || !isFields(initial)) return own ?? initial;
  const names = new Set([...Object.keys(own), ...Object.keys(initial)]);
  return Object.fromEntries([...names].map((name) => [name, mergeInitial(own[name], initial[name])]));
}

/** `own`, with the live value wherever only `initial` sets one, so that such a path is neither drift nor erased. */
export function withLiveForInitial(own: unknown, initial: unknown, live: unknown): unknown {
  if (own === undefined) return initial === undefined ? undefined : live;
  if (Array.isArray(own)) {
    return own.map((item, index) => {
      const counterpart = asList(live).find((each) => agreesOnScalars(item, each)) ?? asList(live)[index];
      return withLiveForInitial(item, asList(initial)[index], counterpart);
    });
  }
  if (!isFields(own) || !isFields(initial)) return own;
  const names = new Set([...Object.keys(own), ...Object.keys(initial)]);
  return defined([...names].map((name) => [name, withLiveForInitial(own[name], initial[name], asFields(live)[name])]));
}

function agreesOnScalars(own: unknown, live: unknown): boolean {
  const scalars = pickBy(asFields(own), (value) => typeof value !== "object");
  return Object.entries(scalars).every(([name, value]) => asFields(live)[name] === value);
}

export function specOf(fields: Field[], { forProvider, initProvider }: Desired): Fields {
  const own = clean(fields, forProvider);
  return Object.keys(initProvider).length === 0 ? own : asFields(mergeInitial(own, clean(fields, initProvider)));
}

export function withSecrets(parameters: Fields, { secrets }: Desired): Fields {
  const copy = structuredClone(parameters);
  for (const { at, value } of secrets) {
    const parent = valueAt(copy, at.slice(0, -1));
    if (isFields(parent) && value !== undefined) parent[at.at(-1) ?? ""] = value;
  }
  return copy;
}

/** Fills in Terraform's defaults inside a block that is about to be sent. */
export function withNestedDefaults(config: KindConfig, field: Field, value: unknown, path = field.name): unknown {
  return mapBlocks(field, value, (block, fields) =>
    defined(
      fields.map((inner) => {
        const innerPath = `${path}.${inner.name}`;
        const given = block[inner.name] ?? config.fields?.[innerPath]?.default;
        return [inner.name, withNestedDefaults(config, inner, given, innerPath)];
      }),
    ),
  );
}
