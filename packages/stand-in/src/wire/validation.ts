import type { NormalizedSchema } from "@smithy/core/schema";
import type { StaticStructureSchema } from "@smithy/types";
import type { EnumMembers } from "./enums.ts";

export interface EnumRules {
  members: EnumMembers;
  /** For the values that a service takes although its enum does not list them. */
  tolerates: ((value: string, allowed: string[]) => boolean) | undefined;
}

export function firstFlaw<T>(items: Iterable<T>, flawIn: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const flaw = flawIn(item);
    if (flaw !== undefined) return flaw;
  }
  return undefined;
}

export function pathTo(parent: string, name: string): string {
  return parent === "" ? name : `${parent}.${name}`;
}

/** The path of the first key in a parsed body that is no member. `keyOf` gives a member's name on the wire. */
export function unknownInDocument(
  schema: NormalizedSchema,
  document: unknown,
  keyOf: (member: NormalizedSchema, name: string) => string,
  path = "",
): string | undefined {
  if (typeof document !== "object" || document === null) return undefined;
  const entries = Object.entries(document);
  if (schema.isListSchema() || schema.isMapSchema()) {
    const items = schema.getValueSchema();
    return firstFlaw(entries, ([key, item]) => unknownInDocument(items, item, keyOf, pathTo(path, key)));
  }
  if (!schema.isStructSchema()) return undefined;
  const members = new Map([...schema.structIterator()].map(([name, member]) => [keyOf(member, name), member]));
  return firstFlaw(entries, ([key, item]) => {
    const member = members.get(key);
    return member === undefined ? pathTo(path, key) : unknownInDocument(member, item, keyOf, pathTo(path, key));
  });
}

export function requiredMembersOf(schema: NormalizedSchema): NormalizedSchema[] {
  if (!schema.isStructSchema()) return [];
  const required = (schema.getSchema() as StaticStructureSchema)[6] ?? 0;
  return [...schema.structIterator()].slice(0, required).map(([, member]) => member);
}

/** What a value should have been, if it is not of the schema's type. */
function expectedType(schema: NormalizedSchema, value: unknown): string | undefined {
  const unless = (fits: boolean, type: string): string | undefined => (fits ? undefined : type);
  if (schema.isDocumentSchema() || schema.isBlobSchema()) return undefined;
  if (schema.isListSchema()) return unless(Array.isArray(value), "a list");
  if (schema.isStructSchema() || schema.isMapSchema()) {
    return unless(typeof value === "object" && value !== null && !Array.isArray(value), "an object");
  }
  if (schema.isBooleanSchema()) return unless(typeof value === "boolean", "a boolean");
  if (schema.isNumericSchema()) return unless(Number.isFinite(value), "a number");
  if (schema.isTimestampSchema()) return unless(value instanceof Date && !isNaN(value.getTime()), "a time");
  return schema.isStringSchema() ? unless(typeof value === "string" || value instanceof String, "a string") : undefined;
}

/** Describes the first missing member, wrong type or unlisted enum value in a decoded request. */
export function flawInValue(
  schema: NormalizedSchema,
  value: unknown,
  enums: EnumRules,
  path = "",
  allowed?: string[],
): string | undefined {
  const expected = expectedType(schema, value);
  if (expected !== undefined) return `${path} must be ${expected}.`;
  if (typeof value === "string") {
    const fits = allowed === undefined || allowed.includes(value) || enums.tolerates?.(value, allowed);
    return fits ? undefined : `${path} must be one of ${allowed.join(", ")}.`;
  }
  if (schema.isListSchema() || schema.isMapSchema()) {
    return firstFlaw(Object.entries(value as object), ([key, item]) =>
      flawInValue(schema.getValueSchema(), item, enums, pathTo(path, key), allowed),
    );
  }
  if (!schema.isStructSchema()) return undefined;
  // A structure lists its required members first, and ends with their number.
  const [, , structure, , , , required = 0] = schema.getSchema() as StaticStructureSchema;
  return firstFlaw([...schema.structIterator()].entries(), ([index, [name, member]]) => {
    const item = (value as Record<string, unknown>)[name];
    if (item === undefined) return index < required ? `${pathTo(path, name)} is required.` : undefined;
    return flawInValue(member, item, enums, pathTo(path, name), enums.members.get(`${structure}.${name}`));
  });
}
