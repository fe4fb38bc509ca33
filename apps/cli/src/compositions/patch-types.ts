/** Whether what a patch gives has the type of the field that it writes. */
import type { Schema } from "@hawser/catalog";
import { asFields, asList, type Fields } from "@hawser/runtime";
import { isRecord } from "../manifests/manifest.ts";
import type { Patch } from "./patch.ts";

type Type = NonNullable<Schema["type"]>;

const CONVERSIONS = new Map<unknown, Type>([
  ["string", "string"],
  ["bool", "boolean"],
  ["int", "integer"],
  ["int64", "integer"],
  ["float64", "number"],
  ["object", "object"],
  ["array", "array"],
]);

const NOUNS: Record<Type, string> = {
  object: "map",
  array: "list",
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
};

/** The type that the patch gives and the target does not take, if there is one. `source` is that of what it reads. */
export function misfitOf({ fields, combines }: Patch, source: Schema, target: Schema): Schema | undefined {
  const given = asList(fields.transforms)
    .map(asFields)
    .reduce(transformed, [combines ? { type: "string" } : source]);
  return given.find((each) => !fits(each, target));
}

/** Each type that may come out. An empty schema is one that cannot be known. */
function transformed(input: Schema[], { type, convert, map, match }: Fields): Schema[] {
  if (type === "string") return [{ type: "string" }];
  if (type === "math") return [{ type: "number" }];
  if (type === "convert") return [{ type: CONVERSIONS.get(asFields(convert).toType) }];
  if (type === "map") return Object.values(asFields(map)).map(schemaOfValue);
  if (type !== "match") return [{}];
  const { patterns, fallbackTo, fallbackValue } = asFields(match);
  const results = asList(patterns).map((pattern) => schemaOfValue(asFields(pattern).result));
  return [...results, ...(fallbackTo === "Input" ? input : [schemaOfValue(fallbackValue)])];
}

function schemaOfValue(value: unknown): Schema {
  if (Array.isArray(value)) return { type: "array", items: schemaOfValue(value[0]) };
  if (isRecord(value)) return { type: "object" };
  const type = typeof value;
  return type === "string" || type === "number" || type === "boolean" ? { type } : {};
}

/** A number may turn out whole, so the two kinds of number pass for each other. */
export function fits(given: Schema, taken: Schema): boolean {
  if (given.type === undefined || taken.type === undefined) return true;
  return NOUNS[given.type] === NOUNS[taken.type] && fits(given.items ?? {}, taken.items ?? {});
}

export function describeType({ type = "object", items }: Schema): string {
  return `a ${NOUNS[type]}${items?.type === undefined ? "" : ` of ${NOUNS[items.type]}s`}`;
}
