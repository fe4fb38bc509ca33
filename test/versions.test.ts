/** Objects that set every field of a served version go to each other version and back. */
import { ProviderBuilds, type Schema } from "@hawser/catalog";
import { type Conversion, convertObject, isFields, mapValues } from "@hawser/runtime";
import { families } from "@hawser/testkit/every-family";
import { describe, expect, test } from "vitest";
import { checkSchema } from "../apps/cli/src/manifests/schema-check.ts";

const builds = new ProviderBuilds();
const kinds = families.flatMap(({ name, conversions }) =>
  builds
    .crds(name)
    .filter(({ spec }) => spec.versions.length > 1)
    .map(({ spec: { group, names, versions } }) => ({
      title: `${name}/${names.kind}`,
      type: { group, kind: names.kind },
      conversion: conversions.find(({ kind }) => kind === names.kind) as Conversion,
      schemas: Object.fromEntries(versions.map((version) => [version.name, version.schema.openAPIV3Schema])),
      stored: versions.find(({ storage }) => storage)!.name,
    })),
);

/** Stated here, and not read from the conversion, so that a mistake in the conversion shows. */
const OLD_FIELDS = { "rds/Instance v1beta1": { name: "dbName" } };

/**
 * A value for every field. Each string and number is made from its path, so one that moves is noticed. `stored` tells
 * the lists that stand for one block from those that may hold several. Lists that lie within `emptyAt` others are empty.
 */
function populate(schema: Schema, stored: Schema | undefined, path: string, emptyAt: number, renamed = {}): unknown {
  if (schema.enum) return schema.enum[0];
  if (schema.items) {
    if (emptyAt === 0) return [];
    const item = (inner: Schema | undefined, at: string) => populate(schema.items!, inner, at, emptyAt - 1, renamed);
    return stored?.type === "object" ? [item(stored, path)] : [0, 1].map((i) => item(stored?.items, `${path}.${i}`));
  }
  if (schema.type === "string") return path;
  if (schema.type === "boolean") return path.length % 2 === 0;
  if (schema.type !== "object") return Buffer.from(path).reduce((sum, byte) => (sum * 31 + byte) % 1_000_003, 0);
  if (schema.additionalProperties) return { key: path };
  return mapValues(schema.properties ?? {}, (inner, field) => {
    const name = (path.endsWith("Provider") && renamed[field]) || field;
    return populate(inner, stored?.properties?.[name], `${path}.${name}`, emptyAt, renamed);
  });
}

/** What of `value` the stored version has room for, in `value`'s own spelling. */
function storable(value, stored: Schema): unknown {
  if (Array.isArray(value)) return value.map((item) => storable(item, stored.items ?? stored));
  if (!isFields(value) || !stored.properties) return value;
  const kept = Object.entries(value).flatMap(([name, inner]) => {
    const schema = stored.properties![name];
    const noBlock = schema?.type === "object" && Array.isArray(inner) && inner.length === 0;
    return schema && !noBlock ? [[name, storable(inner, schema)]] : [];
  });
  return Object.fromEntries(kept);
}

test("the kinds with several versions, and only those, have a conversion", () => {
  const converted = families.flatMap(({ name, conversions }) => conversions.map(({ kind }) => `${name}/${kind}`));
  expect(kinds.map(({ title }) => title).sort()).toEqual(converted.sort());
  const versioned = families.flatMap(({ name, kinds: all }) =>
    all.filter(({ config }) => (config.versions?.length ?? 1) > 1).map(({ table }) => `${name}/${table.kind}`),
  );
  expect(versioned).not.toEqual([]);
  expect(versioned.sort()).toEqual(converted);
});

describe.each(kinds)("$title", ({ title, type, conversion, schemas, stored }) => {
  const versions = Object.keys(schemas);
  const pairs = versions.flatMap((from) => versions.filter((to) => to !== from).map((to) => [from, to] as const));
  const objectAt = (version: string, emptyAt = Infinity): any => ({
    ...(populate(schemas[version]!, schemas[stored], "", emptyAt, OLD_FIELDS[`${title} ${version}`]) as object),
    apiVersion: `${type.group}/${version}`,
    kind: type.kind,
    metadata: { name: "full", annotations: { "crossplane.io/external-name": "kept" } },
  });
  const held = (object) => storable(object, schemas[stored]!);
  const flaws = (object, version: string) =>
    [...checkSchema({ ...object, metadata: {} }, schemas[version]!)].map(({ message }) => message);

  test.each(pairs)("a full object goes from %s to %s and back", (from, to) => {
    const original = objectAt(from);
    expect(flaws(original, from)).toEqual([]);
    const converted = convertObject(conversion, original, to);
    expect(flaws(converted, to)).toEqual([]);
    expect(held(converted)).toEqual(held(objectAt(to)));
    expect(held(convertObject(conversion, converted, from))).toEqual(held(objectAt(from)));
    if (from === stored) expect(convertObject(conversion, converted, from)).toEqual(objectAt(from));
  });

  test.each(pairs)("empty lists at each depth go from %s to %s and back", (from, to) => {
    for (let depth = 0; JSON.stringify(objectAt(from, depth)).includes("[]"); depth++) {
      const converted = convertObject(conversion, objectAt(from, depth), to);
      expect(flaws(converted, to)).toEqual([]);
      const back = convertObject(conversion, converted, from);
      expect(flaws(back, from)).toEqual([]);
      expect(held(back)).toEqual(held(objectAt(from, depth)));
    }
  });

  for (const version of versions) {
    test.for(Object.entries<string>(OLD_FIELDS[`${title} ${version}`] ?? {}))(
      `${version}'s %s is stored as %s, and shown again`,
      ([old, current]) => {
        const object = objectAt(version);
        object.spec.forProvider = { [old]: "only the old field" };
        const converted = convertObject(conversion, object, stored);
        expect(converted.spec.forProvider).toEqual({ [current]: "only the old field" });
        expect(convertObject(conversion, converted, version).spec.forProvider[old]).toBe("only the old field");
      },
    );
  }
});
