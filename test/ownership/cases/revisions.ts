import { guarded, importing, noWrites, recordOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { taskDefinition } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { clusterTenant, namespacedTenant } from "../../e2e/contract/support/world.ts";

const NO_DELETE = { managementPolicies: ["Observe", "Create", "Update", "LateInitialize"] };

describe.concurrent("an object that may not delete keeps its old revision", () => {
  test.for([
    { policy: "deletionPolicy Orphan", open: clusterTenant, spec: { deletionPolicy: "Orphan" }, adopted: false },
    { policy: "no Delete policy", open: namespacedTenant, spec: NO_DELETE, adopted: false },
    { policy: "no Delete policy, adopted", open: namespacedTenant, spec: NO_DELETE, adopted: true },
  ])("with $policy", async ({ open, spec, adopted }) => {
    const tenant = await open();
    if (adopted) await tenant.orphan((await tenant.launch(taskDefinition({ name: "maker" })))[0]);
    const [object] = await tenant.launch(taskDefinition({ spec, annotations: adopted ? importing("web") : {} }));
    const guard = noWrites(tenant, /^(Deregister|Delete)/);
    await tenant.edit(object, { memory: "1024" });
    await guarded(guard, tenant.ready(object));
    const revised = await guarded(guard, lookAgain(tenant, object));
    await guarded(guard, tenant.remove(object));
    expect(tenant.inventory().map(({ id }) => id)).toEqual([recordOf(object).id, recordOf(revised).id]);
  });
});
