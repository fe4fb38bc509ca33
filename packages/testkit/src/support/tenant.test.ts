import { writeRecord } from "@hawser/runtime";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Tenant } from "./tenant.ts";
import { World } from "./world.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: [] });
});
afterAll(() => world.stop());

test("a wait is not ended by a version that another writer has already replaced", async () => {
  const tenant = await Tenant.open(world);
  const metadata = { name: "lagging", namespace: tenant.name };
  const old = await tenant.create({ apiVersion: "v1", kind: "ConfigMap", metadata, data: { step: "old" } });
  await world.client.mergePatch(await world.resourceOf(old), metadata, { data: { step: "new" } });
  vi.spyOn(world, "view").mockResolvedValueOnce(old);
  const found = await tenant.when(old, "to have a step", ({ data }) => data.step);
  expect(found.data.step).toBe("new");
});

test("an object is not at rest while its record defers a password that AWS no longer holds back", async () => {
  const tenant = await Tenant.open(world);
  const isReadyWith = (record: object, ...more: object[]) => {
    const metadata = { name: "orders", resourceVersion: "1", generation: 1 };
    const conditions = [...["Ready", "Synced"].map((type) => ({ type, status: "True" })), ...more];
    const status = { observedGeneration: 1, conditions };
    const object = { apiVersion: "rds.aws.upbound.io/v1beta3", kind: "Instance", metadata, status };
    writeRecord(object, record);
    return tenant.isReady(object);
  };
  const deferring = { deferred: { at: 0, secrets: ["password"] } };
  const heldBack = { type: "PendingChanges", status: "True", message: "the new password does not work yet" };
  expect([isReadyWith({}), isReadyWith(deferring), isReadyWith(deferring, heldBack)]).toEqual([true, false, true]);
});
