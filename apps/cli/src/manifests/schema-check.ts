import type { Schema } from "@hawser/catalog";
import { describePath, isRecord, type FieldPath } from "./manifest.ts";
import { didYouMean, spellerOf, suggesting } from "./spelling.ts";

export interface Mismatch {
  path: FieldPath;
  message: string;
  /** The field is not in the schema. `meant` is the one that it seems to misspell. */
  unknown?: { meant: string | undefined };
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
  const { properties: known = {} } = schema;
  const open = schema.additionalProperties === true || schema["x-kubernetes-preserve-unknown-fields"] === true;
  const others = typeof schema.additionalProperties === "object" ? schema.additionalProperties : open ? {} : undefined;
  const misspelt = new Set<string | undefined>();

  for (const [key, field] of Object.entries(value)) {
    const fieldPath = [...path, key];
    const fieldSchema = Object.hasOwn(known, key) ? known[key] : others;
    if (!fieldSchema) {
      const { speller, homes } = hintsFor(schema);
      const meant = speller(key);
      const home = meant === undefined ? homes.get(key) : undefined;
      const hint = home === undefined ? suggesting(meant) : `; it belongs under ${describePath([...path, home])}`;
      misspelt.add(meant);
      yield { path: fieldPath, message: `unknown field ${describePath(fieldPath)}${hint}`, unknown: { meant } };
    } else if (field !== null) {
      // A key with nothing after it is an absent field, as it is for kubectl.
      yield* checkSchema(field, fieldSchema, fieldPath);
    }
  }
  for (const key of schema.required ?? []) {
    if ((value[key] ?? known[key]?.default) !== undefined || misspelt.has(key)) continue;
    yield { path: [...path, key], message: `${describePath([...path, key])} is required` };
  }
}

interface Hints {
  speller: ReturnType<typeof spellerOf>;
  /** The block that has each name. A right name one level too high is a slip of indentation, not of spelling. */
  homes: Map<string, string>;
}

const hints = new WeakMap<Schema, Hints>();

function hintsFor(schema: Schema): Hints {
  const ready = hints.get(schema);
  if (ready) return ready;
  const fields = Object.entries(schema.properties ?? {});
  const homes = fields
    .filter(([name]) => !name.endsWith("Ref"))
    .flatMap(([name, { properties = {} }]) => Object.keys(properties).map((key) => [key, name] as const));
  const made = { speller: spellerOf(fields.map(([name]) => name)), homes: new Map(homes.reverse()) };
  hints.set(schema, made);
  return made;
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
