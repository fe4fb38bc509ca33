import { expect, test } from "vitest";
import config from "./config.ts";

const same = (field: string, want: unknown, have: unknown, resource = {}) =>
  config.fields![field]!.same!(want, have, { spec: {}, have: {}, resource, strict: false });

const prepared = (parameters: object, path = "fresh") =>
  config.hooks!.beforeCreate!({ manageMasterUserPassword: true, ...parameters }, { path, token: "token" });

test.each(["dbName", "username"])("%s may go unreported only by a multi-tenant instance", (field) => {
  expect(same(field, "orders", undefined, { MultiTenant: true })).toBe(true);
  expect(same(field, "orders", "other", { MultiTenant: true })).toBe(false);
  expect(same(field, "orders", undefined, { MultiTenant: false })).toBe(false);
});

test("the types of storage and of network ignore case", () => {
  expect([same("storageType", "GP3", "gp3"), same("networkType", "dual", "DUAL")]).toEqual([true, true]);
});

test("a ceiling equal to the size is left out of a create", () => {
  expect(prepared({ allocatedStorage: 20, maxAllocatedStorage: 20 }).maxAllocatedStorage).toBeUndefined();
  expect(prepared({ allocatedStorage: 20, maxAllocatedStorage: 40 }).maxAllocatedStorage).toBe(40);
});

test.each([
  ["db2-se", undefined],
  ["custom-oracle-ee", undefined],
  ["postgres", undefined],
  ["oracle-ee", "orders"],
])("a restore of %s is given the database name %s", (engine, sent) => {
  expect(prepared({ engine, dbName: "orders" }, "snapshot").dbName).toBe(sent);
  expect(prepared({ engine, dbName: "orders" }).dbName).toBe("orders");
});

test("a directory that the instance is leaving is not read as its own", () => {
  const read = config.fields!.domain!.read as (context: object) => unknown;
  const leaving = { Domain: "d-1", Status: "pending-maintenance-removal" };
  expect(read({ resource: { DomainMemberships: [leaving] } })).toBeUndefined();
  expect(read({ resource: { DomainMemberships: [leaving, { Domain: "d-2", Status: "pending-join" }] } })).toBe("d-2");
});

test.each(["incompatible-credentials", "modify-failed"])("%s is a failure, and not work to wait for", (status) => {
  expect(config.states!.failed).toContain(status);
});
