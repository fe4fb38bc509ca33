import { expect, test, vi } from "vitest";
import { applyOptions, sameOptions } from "./hooks.ts";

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

test("an empty list of groups is unset, and no call is made that would change nothing", async () => {
  const option = [{ optionName: "OEM", dbSecurityGroupMemberships: [], vpcSecurityGroupMemberships: [] }];
  const call = vi.fn().mockResolvedValue({});
  const live = { OptionName: "OEM", VpcSecurityGroupMemberships: [{ VpcSecurityGroupId: "sg-1" }] };
  await applyOptions({ call, want: { option }, resource: { Options: [live] } } as never);
  expect(call).not.toHaveBeenCalled();
  await applyOptions({ call, want: { option }, resource: {} } as never);
  expect(call.mock.calls[0]![1].OptionsToInclude).toEqual([{ OptionName: "OEM" }]);
});

test("a setting without a name is refused", async () => {
  const option = [{ optionName: "OEM", optionSettings: [{ value: "1" }] }];
  await expect(applyOptions({ call: vi.fn(), want: { option }, resource: {} } as never)).rejects.toThrow(
    /needs a name/,
  );
});
