import { ANNOTATIONS } from "@hawser/runtime";
import { externalNameOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, submit } from "../support/manifests.ts";
import { eventOf } from "../support/observe.ts";
import { clusterTenant, namespacedTenant } from "../support/world.ts";

const NAMES = { O: "Observe", C: "Create", U: "Update", D: "Delete", L: "LateInitialize", "*": "*" };
const VALID = ["*", "O", "OD", "OU", "OL", "OUL", "OC", "OCU", "OCD", "OCL", "OCUD", "OCUL", "OCDL", "OCUDL"];
const subsetsOf = ([first, ...rest]: string[]): string[] =>
  first === undefined ? [""] : subsetsOf(rest).flatMap((subset) => [subset, first + subset]);
const INVALID = subsetsOf(Object.keys(NAMES)).filter((set) => set !== "" && !VALID.includes(set));
const policies = (set: string) => ({ managementPolicies: set.split("").map((initial) => NAMES[initial]) });

describe.concurrent("management policies", () => {
  test.for(VALID)("%s does what it lists and nothing else", async (set) => {
    const may = (initial: string) => set === "*" || set.includes(initial);
    const tenant = await namespacedTenant();
    const object = await submit(tenant, api({ spec: policies(set), forProvider: { corsConfiguration: undefined } }));
    if (!may("C")) {
      await tenant.says(object, "Synced", /external resource does not exist/);
      expect(tenant.writes).toEqual([]);
      const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", { Name: "shop", ProtocolType: "HTTP" });
      await tenant.annotate(object, { [ANNOTATIONS.externalName]: ApiId });
    }
    const ready = await tenant.ready(object);
    expect(tenant.inventory().map(({ id }) => id)).toEqual([externalNameOf(ready)]);
    expect("routeSelectionExpression" in ready.spec.forProvider).toBe(may("L"));

    await tenant.edit(object, { name: "renamed" });
    expect((await tenant.ready(object)).status.atProvider.name).toBe(may("U") ? "renamed" : "shop");
    await tenant.remove(object);
    expect(tenant.inventory()).toHaveLength(may("D") ? 0 : 1);
  });

  test("every other set is an error, and calls nothing", async () => {
    const tenant = await namespacedTenant();
    const refused = INVALID.map(async (set, index) => {
      const object = await submit(tenant, api({ name: `set-${index}`, spec: policies(set) }));
      const listed = policies(set).managementPolicies.join(" ");
      expect((await tenant.says(object, "Synced", /ReconcileError/)).message).toContain(`[${listed}]) which is not`);
      if (index === 0) await eventOf(tenant, object, "CannotUseInvalidManagementPolicy");
      await tenant.delete(object);
    });
    expect(await Promise.all(refused)).toHaveLength(49);
    expect(tenant.calls).toEqual([]);
  });

  test("the empty set pauses", async () => {
    const tenant = await namespacedTenant();
    await tenant.says(await submit(tenant, api({ spec: policies("") })), "Synced", /ReconcilePaused/);
    expect(tenant.calls).toEqual([]);
  });

  test.for([
    { set: "*", deletionPolicy: "Delete", left: 0 },
    { set: "*", deletionPolicy: "Orphan", left: 1 },
    { set: "OCD", deletionPolicy: "Orphan", left: 0 },
    { set: "OC", deletionPolicy: "Delete", left: 1 },
  ])("$set with deletionPolicy $deletionPolicy leaves $left", async ({ set, deletionPolicy, left }) => {
    const tenant = await clusterTenant();
    await tenant.remove(...(await tenant.launch(api({ spec: { ...policies(set), deletionPolicy } }))));
    expect(tenant.inventory()).toHaveLength(left);
  });

  test("the delete in AWS waits for another finalizer", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const { finalizers } = object.metadata;
    expect(finalizers).toEqual(["finalizer.managedresource.crossplane.io"]);
    await tenant.patch(object, { metadata: { finalizers: [...finalizers, "example.com/backup"] } });
    await tenant.delete(object);
    await tenant.says(object, "Ready", /Deleting: .*example.com\/backup/);
    expect(tenant.inventory()).toHaveLength(1);
    await tenant.patch(object, { metadata: { finalizers } });
    await tenant.gone(object);
    expect(tenant.inventory()).toEqual([]);
  });
});
