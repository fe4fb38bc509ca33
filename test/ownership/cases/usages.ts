import { deleteCascading, guarded, recordOf, type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant, SCOPES, world } from "../../e2e/contract/support/world.ts";
import { dbCluster } from "../support/manifests.ts";
import { USAGE_FINALIZER, usageOf } from "../support/usages.ts";

const finalizersOf = async (tenant: Tenant, usage) => (await tenant.get(usage))?.metadata.finalizers ?? [];

/** An object whose usage has the finalizer, as newer builds of upstream leave it. */
async function switchedOver(tenant: Tenant) {
  const [object] = await tenant.launch(api());
  const usage = usageOf(tenant, object);
  await tenant.patch(usage, { metadata: { finalizers: [USAGE_FINALIZER] } });
  return { object, usage };
}

describe.concurrent("a ProviderConfigUsage", () => {
  test.for(SCOPES)("of a $scope object carries the finalizer", async ({ open }) => {
    const tenant = await open();
    const [object] = await tenant.launch(api());
    expect(await finalizersOf(tenant, usageOf(tenant, object))).toEqual([USAGE_FINALIZER]);
  });

  test.for([
    { how: "deleted", left: 0, end: (tenant: Tenant, object) => tenant.delete(object) },
    { how: "orphaned", left: 1, end: (tenant: Tenant, object) => tenant.orphan(object) },
    {
      how: "deleted without its dependents",
      left: 0,
      end: (tenant: Tenant, object) => deleteCascading(tenant, object, "Orphan"),
    },
  ])("is freed when its object is $how", async ({ end, left }) => {
    const tenant = await namespacedTenant();
    const { object, usage } = await switchedOver(tenant);
    await end(tenant, object);
    await tenant.gone(object);
    await until("the usage to be freed", async () => (await finalizersOf(tenant, usage)).length === 0);
    expect(tenant.inventory()).toHaveLength(left);
  });

  test.for(SCOPES)("does not deadlock the foreground deletion of a $scope object", async ({ open }) => {
    const tenant = await open();
    const { object, usage } = await switchedOver(tenant);
    await deleteCascading(tenant, object, "Foreground");
    const guard = async () => {
      const said = JSON.stringify((await world.view(object))?.status.conditions ?? []);
      if (said.includes("foregroundDeletion")) expect.fail("it waits for the collector, which waits for it");
    };
    await guarded(guard, tenant.gone(object));
    await tenant.gone(usage);
    expect(tenant.inventory()).toEqual([]);
  });

  test("stays during a foreground deletion until the resource is gone", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(dbCluster());
    const usage = usageOf(tenant, object);
    world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);
    await deleteCascading(tenant, object, "Foreground");
    const guard = async () => {
      if (!(await tenant.get(usage))) expect.fail("the usage went before the resource");
    };
    const accepted = tenant.when(object, "to be deleting", (current) => recordOf(current).deleting?.accepted);
    const collected = tenant.when(usage, "to be deleted by the collector", (each) => each.metadata.deletionTimestamp);
    await guarded(guard, Promise.all([accepted, collected]));
    await guarded(guard, lookAgain(tenant, object));

    world.aws.setTiming({ instanceDeleting: 0 }, tenant.account);
    await tenant.gone(object);
    await tenant.gone(usage);
    expect(tenant.inventory()).toEqual([]);
  });
});
