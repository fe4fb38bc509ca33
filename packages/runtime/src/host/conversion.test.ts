import fc from "fast-check";
import { expect, test } from "vitest";
import { type Conversion, convertObject } from "./conversion.ts";

const lists = ["network", "network.dns", "rules.match"];
const conversion: Conversion = {
  group: "example.test",
  kind: "Widget",
  versions: { v1: { lists, renamed: { name: "dbName" }, dropped: ["legacy"] }, v2: { lists }, v3: { lists: [] } },
};

const widget = (version: string, fields: object) => ({
  apiVersion: `example.test/${version}`,
  kind: "Widget",
  metadata: { name: "w" },
  spec: { forProvider: structuredClone(fields), initProvider: structuredClone(fields), network: ["untouched"] },
  status: { atProvider: structuredClone(fields) },
});

test.each([
  ["v2", { network: [{ dns: [{ ttl: 0 }] }] }, "v3", { network: { dns: { ttl: 0 } } }],
  ["v2", { network: [], rules: [{ match: [{}] }, { match: [] }] }, "v3", { rules: [{ match: {} }, {}] }],
  [
    "v3",
    { network: { dns: {} }, rules: [{ match: {} }] },
    "v2",
    { network: [{ dns: [{}] }], rules: [{ match: [{}] }] },
  ],
  ["v1", { network: [{ dns: [] }, {}] }, "v2", { network: [{ dns: [] }, {}] }],
  ["v1", { name: "old", dbName: "new", legacy: ["x"] }, "v3", { dbName: "old" }],
  ["v1", { dbName: "new" }, "v2", { dbName: "new" }],
  ["v3", { dbName: "new" }, "v1", { dbName: "new", name: "new" }],
  ["v1", { name: "old", dbName: "new", legacy: [] }, "v1", { name: "old", dbName: "new", legacy: [] }],
])("%s %j becomes %s %j", (from, before, to, after) => {
  const object = widget(from, before);
  expect(convertObject(conversion, object, to)).toStrictEqual(widget(to, after));
  expect(object).toStrictEqual(widget(from, before));
});

test("two items in a single block are an error that names the path", () => {
  const object = widget("v1", { rules: [{}, { match: [{}, {}] }] });
  expect(() => convertObject(conversion, object, "v3")).toThrow("spec.forProvider.rules.1.match has 2 items");
});

test.each(["v9", "constructor", "other.test/v1"])("%s is not a version", (version) => {
  expect(() => convertObject(conversion, widget("v1", {}), version)).toThrow("Widget has no version");
});

test("an object survives any tour of the versions", () => {
  const some = (fields: Record<string, fc.Arbitrary<unknown>>) =>
    fc.record({ ...fields, other: fc.jsonValue({ maxDepth: 2 }) }, { requiredKeys: [] });
  const fields = some({
    dbName: fc.string(),
    network: some({ dns: some({}) }),
    rules: fc.array(some({ match: some({}) })),
  });
  const property = fc.property(fields, fc.array(fc.constantFrom("v1", "v2", "v3")), (start, tour) => {
    const original = widget("v3", start);
    expect([...tour, "v3"].reduce((object, to) => convertObject(conversion, object, to), original)).toEqual(original);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
