import type { Schema } from "@hawser/sandbox";
import { describePath, isRecord, type FieldPath } from "./manifest.ts";
import { closest, didYouMean } from "./spelling.ts";

export interface Mismatch {
  path: FieldPath;
  message: string;
}

type Type = NonNullable<Schema["type"]>;

const typeNames: Record<Type, string> = {
  object: "a map",
  array: "a list",
  string: "a string",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
};

/**
 * Checks field names, types, enums and required fields. Patterns, limits and CEL rules are left to the API server.
 * No message quotes a value, which may be a secret.
 */
export function* checkSchema(value: unknown, schema: Schema, path: FieldPath = []): Generator<Mismatch> {
  if (schema.type !== undefined && !hasType(value, schema.type)) {
    const message = `must be ${typeNames[schema.type]}, not ${describeType(value)}${typeHint(value, schema)}`;
    yield { path, message: `${describePath(path)} ${message}` };
  } else if (schema.enum && !schema.enum.includes(value)) {
    const allowed = schema.enum.map(String);
    const hint = typeof value === "string" ? didYouMean(value, allowed) : "";
    yield { path, message: `${describePath(path)} must be one of ${allowed.join(", ")}${hint}` };
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* checkSchema(item, schema.items ?? {}, [...path, index]);
  } else if (isRecord(value) && schema.type === "object") {
    yield* checkFields(value, schema, path);
  }
}

function* checkFields(value: Record<string, unknown>, schema: Schema, path: FieldPath): Generator<Mismatch> {
  const known = new Map(Object.entries(schema.properties ?? {}));
  const open = schema.additionalProperties === true || schema["x-kubernetes-preserve-unknown-fields"] === true;
  const others = typeof schema.additionalProperties === "object" ? schema.additionalProperties : open ? {} : undefined;
  const misspelt = new Set<string | undefined>();

  for (const [key, field] of Object.entries(value)) {
    const fieldPath = [...path, key];
    const fieldSchema = known.get(key) ?? others;
    if (!fieldSchema) {
      misspelt.add(closest(key, [...known.keys()]));
      yield { path: fieldPath, message: `unknown field ${describePath(fieldPath)}${fieldHint(key, known, path)}` };
    } else if (field !== null) {
      // A key with nothing after it is an absent field, as it is for kubectl.
      yield* checkSchema(field, fieldSchema, fieldPath);
    }
  }
  for (const key of schema.required ?? []) {
    if ((value[key] ?? known.get(key)?.default) !== undefined || misspelt.has(key)) continue;
    yield { path: [...path, key], message: `${describePath([...path, key])} is required` };
  }
}

/** A right name one level too high is a slip of indentation, not of spelling. */
function fieldHint(key: string, known: Map<string, Schema>, path: FieldPath): string {
  const spelling = didYouMean(key, [...known.keys()]);
  const home = [...known].find(
    ([name, { properties = {} }]) => !name.endsWith("Ref") && Object.hasOwn(properties, key),
  )?.[0];
  return spelling === "" && home !== undefined ? `; it belongs under ${describePath([...path, home])}` : spelling;
}

function hasType(value: unknown, type: Type): boolean {
  if (type === "object") return isRecord(value);
  if (type === "array") return Array.isArray(value);
  if (type === "integer") return Number.isInteger(value);
  return typeof value === type;
}

function describeType(value: unknown): string {
  if (value === null) return "empty";
  if (Array.isArray(value)) return "a list";
  return isRecord(value) ? "a map" : `a ${typeof value}`;
}

function typeHint(value: unknown, { type, items }: Schema): string {
  if (type === "string" && (typeof value === "number" || typeof value === "boolean")) return "; put it in quotes";
  if (typeof value === "string") {
    const numeric = (type === "number" || type === "integer") && /^-?\d+(\.\d+)?$/.test(value);
    if (numeric || (type === "boolean" && /^(true|false)$/.test(value))) return "; remove the quotes";
  }
  const block = (type === "object" && Array.isArray(value)) || (items?.type === "object" && isRecord(value));
  return block ? "; a single block is a list in older API versions and a map in newer ones" : "";
}
