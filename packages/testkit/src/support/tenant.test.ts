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
