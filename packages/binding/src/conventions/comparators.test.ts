import fc from "fast-check";
import { expect, test } from "vitest";
import { compareVersions, nameOrArn, nameOrOpaqueArn, sameJson, sameKmsKey, versionReached } from "./comparators.ts";
import { stableJson } from "../table/json-document.ts";

const loose = { strict: false };
const seeded = { seed: 1, numRuns: 500 };
const KEY = "arn:aws:kms:us-east-1:123456789012:key/1234abcd";

test.each([
  ["12", "12.7", true],
  ["12.1", "12.10", true],
  ["12.10", "12.1", false],
  ["12.10", "12.9", false],
  ["15.2", "15.3", true],
  ["16", "15.9", false],
  ["5.18", "5.18.4", true],
  ["5.18.4", "5.18", false],
  ["8.0.mysql_aurora.3.08.2", "8.0.mysql_aurora.3.10.0", true],
  ["8.0.mysql_aurora.3.10.0", "8.0.mysql_aurora.3.08.2", false],
  ["12", undefined, false],
])("version %s is reached by %s: %s", (want, have, reached) => {
  expect(versionReached(want, have, loose)).toBe(reached);
});

test("versions order as their numbers do, and a prefix equals what it begins", () => {
  const version = fc.array(fc.nat(120), { minLength: 3, maxLength: 3 });
  const property = fc.property(version, version, fc.integer({ min: 1, max: 3 }), (a, b, length) => {
    const expected = Math.sign(a.map((part, at) => part - b[at]!).find((difference) => difference !== 0) ?? 0);
    expect(Math.sign(compareVersions(a.join("."), b.join(".")))).toBe(expected);
    expect(compareVersions(a.slice(0, length).join("."), a.join("."))).toBe(0);
  });
  fc.assert(property, seeded);
});

test("a name equals an ARN that ends in it, but two ARNs must be one", () => {
  const name = fc.stringMatching(/^[a-z][a-z0-9-]{0,12}$/);
  const property = fc.property(name, name, fc.constantFrom("db:", "cluster/"), (a, b, kind) => {
    const arn = (region: string, of: string) => `arn:aws:rds:${region}:123456789012:${kind}${of}`;
    expect(nameOrArn(a, arn("us-east-1", b), loose)).toBe(a === b);
    expect(nameOrArn(arn("us-east-1", a), b, loose)).toBe(a === b);
    expect(nameOrArn(arn("us-east-1", a), arn("eu-west-1", a), loose)).toBe(false);
  });
  fc.assert(property, seeded);
});

test("a KMS key equals its id and any alias, but not another key or none", () => {
  const against = (want: string, have?: string) => sameKmsKey(want, have, loose);
  expect([against("1234abcd", KEY), against("alias/db", KEY)]).toEqual([true, true]);
  expect([against("9999", KEY), against("alias/db")]).toEqual([false, false]);
});

test("a name that AWS turns into an opaque ARN is no drift, but an edit of it is a change", () => {
  const arn = "arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-1";
  expect([nameOrOpaqueArn("apps", arn, loose), nameOrOpaqueArn("apps", arn, { strict: true })]).toEqual([true, false]);
});

test("JSON is the same whatever its layout and key order, and differs when a value does", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const saved = `\uFEFF${JSON.stringify(value, null, 2).replaceAll("\n", "\r\n")} `;
    expect(sameJson(saved, stableJson(value), loose)).toBe(true);
    expect(sameJson(saved, stableJson([value]), loose)).toBe(false);
  });
  fc.assert(property, seeded);
});
