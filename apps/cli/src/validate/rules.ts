/** Evaluates the CEL rules of a CRD, as the API server would. */
import type { Schema } from "@hawser/catalog";
import { mapValues, pickBy } from "@hawser/runtime";
import { parse } from "@marcbachmann/cel-js";
import { describePath, isRecord, type FieldPath } from "../manifests/manifest.ts";
import { holdsPlaceholder } from "../manifests/placeholders.ts";
import type { Mismatch } from "../manifests/schema-check.ts";

const programs = new Map<string, ReturnType<typeof parse>>();

function holds(rule: string, self: unknown): boolean {
  const program = programs.get(rule) ?? parse(rule);
  programs.set(rule, program);
  try {
    return program({ self }) === true;
  } catch {
    // A rule that cannot be evaluated, as on a malformed duration, refuses the object, unless that is yet to be filled in.
    return holdsPlaceholder(self);
  }
}

/** The value as the server's rules see it: without nulls, and with the schema's defaults. */
export function withDefaults(value: unknown, { properties = {}, items = {} }: Schema): unknown {
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, items));
  if (!isRecord(value)) return value;
  const defaults = mapValues(properties, (schema) => schema.default);
  const given = pickBy(value, (field) => field !== null);
  const present = pickBy({ ...defaults, ...given }, (field) => field !== undefined);
  return mapValues(present, (field, key) => withDefaults(field, properties[key] ?? {}));
}

export function brokenRules(object: unknown, schema: Schema): Generator<Mismatch> {
  return brokenAt(withDefaults(object, schema), schema, []);
}

function* brokenAt(value: unknown, schema: Schema, path: FieldPath): Generator<Mismatch> {
  for (const { rule, message } of schema["x-kubernetes-validations"] ?? []) {
    if (holds(rule, value)) continue;
    const named = /^spec(\.\w+)+/.exec(message)?.[0];
    yield named ? { path: named.split("."), message } : { path, message: `${describePath(path)}: ${message}` };
  }
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* brokenAt(item, schema.items ?? {}, [...path, index]);
  } else if (isRecord(value)) {
    for (const [key, inner] of Object.entries(schema.properties ?? {})) {
      if (Object.hasOwn(value, key)) yield* brokenAt(value[key], inner, [...path, key]);
    }
  }
}
