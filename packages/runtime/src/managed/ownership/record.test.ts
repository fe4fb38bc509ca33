import fc from "fast-check";
import { expect, test } from "vitest";
import { isFields, mergePatchOf } from "../../json.ts";
import { Refusal } from "../kind.ts";
import { readRecord, writeRecord } from "./record.ts";

const seeded = { seed: 1, numRuns: 300 };

function objectWith(record?: string, metadata = {}): any {
  const annotations = record === undefined ? {} : { "hawser.dev/record": record };
  return {
    apiVersion: "rds.aws.upbound.io/v1beta3",
    kind: "Instance",
    metadata: { name: "db", annotations, ...metadata },
  };
}

// Users have stored this form. It must open in every later release.
const FORMAT_1 =
  '{"account":"123456789012","applied":{"password":"abcdef.0123456789ab"},"created":1798200000000,"id":"db-1",' +
  '"name":"db-1","owner":"rds.aws.upbound.io/Instance//db","place":{"region":"us-east-1"},"v":1}';

test("format 1 opens, and is written back byte for byte", () => {
  const object = objectWith(FORMAT_1);
  const { own } = readRecord(object);
  expect(own).toMatchObject({ id: "db-1", place: { region: "us-east-1" } });
  writeRecord(object, Object.fromEntries(Object.entries(own!).reverse()));
  expect(object.metadata.annotations["hawser.dev/record"]).toBe(FORMAT_1);
});

test("a record belongs to a name, whatever the UID or API version", () => {
  expect(
    readRecord({ ...objectWith(FORMAT_1, { uid: "new" }), apiVersion: "rds.aws.upbound.io/v1beta1" }).own,
  ).toBeDefined();
  for (const metadata of [{ name: "other" }, { namespace: "team" }]) {
    expect(Object.keys(readRecord(objectWith(FORMAT_1, metadata)))).toEqual(["copied"]);
  }
});

test("a record from a newer release stops the work", () => {
  expect(() => readRecord(objectWith(FORMAT_1.replace('"v":1', '"v":2')))).toThrow(/format 2, from a newer release/);
});

test("a damaged record is refused, and never taken for none", () => {
  const cut = fc.integer({ min: 1, max: FORMAT_1.length - 1 }).map((length) => FORMAT_1.slice(0, length));
  const mistyped = fc
    .constantFrom("id", "place", "attempt")
    .map((part) => JSON.stringify({ ...JSON.parse(FORMAT_1), [part]: 7 }));
  const property = fc.property(fc.oneof(cut, mistyped, fc.json()), (text) => {
    expect(() => readRecord(objectWith(text))).toThrow(Refusal);
  });
  fc.assert(property, seeded);
});

test("a merge patch turns one object into the other, and is absent when they are equal", () => {
  const applyPatch = (target, patch) => {
    if (!isFields(patch)) return patch;
    const merged = { ...(isFields(target) && target) };
    for (const [key, value] of Object.entries(patch))
      merged[key] = value === null ? undefined : applyPatch(merged[key], value);
    return merged;
  };
  const tree = fc.object({ key: fc.constantFrom("a", "b", "c"), values: [fc.nat(2), fc.boolean()], maxDepth: 3 });
  const property = fc.property(tree, tree, (before, after) => {
    expect(applyPatch(before, mergePatchOf(before, after) ?? {})).toEqual(after);
    expect(mergePatchOf(after, structuredClone(after))).toBeUndefined();
  });
  fc.assert(property, seeded);
});
