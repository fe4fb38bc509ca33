import { conditionOf } from "@hawser/runtime";
import { CREATE_OR_DELETE, expectHeld, guarded, importing, noWrites, recordOf, type Tenant } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { submit } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { dbCluster } from "../support/manifests.ts";

const WAITING = "is waiting to take it over";
const renamed = (spec = {}) => dbCluster({ name: "renamed", annotations: importing("orders"), spec });
const observeOnly = (tenant: Tenant, object) => tenant.patch(object, { spec: { managementPolicies: ["Observe"] } });

/** As `kubectl apply --prune` renames: the old object is deleted before the new one has been looked at. */
async function renameWithPrune() {
  const tenant = await namespacedTenant();
  const [old] = await tenant.launch(dbCluster());
  const guard = noWrites(tenant, CREATE_OR_DELETE);
  const heir = await submit(tenant, renamed());
  await tenant.delete(old);
  const waits = (current) => conditionOf(current, "Synced")?.message?.includes(WAITING);
  await guarded(guard, tenant.when(old, "to keep the database", waits));
  expect(waits(await guarded(guard, lookAgain(tenant, old)))).toBe(true);
  return { tenant, old, heir, guard };
}

describe.concurrent("a resource is handed over", () => {
  test.for([
    { how: "is orphaned", letGo: (tenant: Tenant, holder) => tenant.orphan(holder) },
    { how: "only observes", letGo: observeOnly },
  ])("with no create, once its holder $how", async ({ letGo }) => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(dbCluster());
    const heir = await submit(tenant, renamed());
    await expectHeld(tenant, heir, holder, noWrites(tenant));

    const guard = noWrites(tenant, CREATE_OR_DELETE);
    await letGo(tenant, holder);
    expect(recordOf(await guarded(guard, tenant.ready(heir))).id).toBe(recordOf(holder).id);
    await tenant.remove(heir);
    expect(tenant.inventory()).toEqual([]);
  });

  test("by a renamed object, which keeps the data until it is orphaned", async () => {
    const { tenant, old, heir, guard } = await renameWithPrune();
    await observeOnly(tenant, old);
    await guarded(guard, tenant.gone(old));
    const { clusterResourceId } = (await guarded(guard, tenant.ready(heir))).status.atProvider;
    expect(clusterResourceId).toBe(old.status.atProvider.clusterResourceId);
  });

  test("or else deleted, once the object that waited for it is", async () => {
    const { tenant, old, heir } = await renameWithPrune();
    const guard = noWrites(tenant, /^Create/);
    await guarded(guard, tenant.remove(heir));
    await guarded(guard, tenant.gone(old));
    expect(tenant.inventory()).toEqual([]);
  });

  test("never to an observer, which does not hold up its deletion", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(dbCluster());
    await tenant.launch(renamed({ managementPolicies: ["Observe"] }));
    await tenant.remove(holder);
    expect(tenant.inventory()).toEqual([]);
  });
});
