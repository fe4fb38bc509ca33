import { expect, test } from "vitest";
import { sameOptions } from "./hooks.ts";

function same(value: string, live: object, strict = false) {
  const want = [{ optionName: "OPTION", optionSettings: [{ name: "SETTING", value }] }];
  const resource = { Options: [{ OptionName: "OPTION", OptionSettings: [{ Name: "SETTING", ...live }] }] };
  return sameOptions(want, undefined, { spec: {}, have: {}, resource, strict });
}

test("a password that AWS masks is no drift, but an edit sends it", () => {
  expect(same("example", { Value: "****" })).toBe(true);
  expect(same("example", { Value: "****" }, true)).toBe(false);
});

test("order counts in a setting's value unless it is a collection", () => {
  expect(same("QUERY, CONNECT", { Value: "CONNECT,QUERY", IsCollection: true })).toBe(true);
  expect(same("QUERY", { Value: "CONNECT,QUERY", IsCollection: true })).toBe(false);
  expect(same("QUERY,CONNECT", { Value: "CONNECT,QUERY" })).toBe(false);
});
