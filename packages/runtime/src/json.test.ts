import { expect, test } from "vitest";
import { mapValues, pickBy } from "./json.ts";

test("a key named __proto__ stays a key", () => {
  const text = '{"a":{"b":1},"__proto__":{"c":2}}';
  expect(JSON.stringify(mapValues(JSON.parse(text), (value) => value))).toBe(text);
  expect(JSON.stringify(pickBy(JSON.parse(text), () => true))).toBe(text);
});
