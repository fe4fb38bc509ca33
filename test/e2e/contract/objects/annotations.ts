import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { externalNameOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance, subnetGroup } from "../support/manifests.ts";
import { eventOf, lookAgain, polls } from "../support/observe.ts";
import { namespacedTenant } from "../support/world.ts";

describe.concurrent("annotations", () => {
  test("paused stops updates and deletion, for as long as it is exactly true", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.annotate(object, { [ANNOTATIONS.paused]: "true" });
    await tenant.says(object, "Synced", /ReconcilePaused/);
    await eventOf(tenant, object, "ReconciliationPaused");
    const before = tenant.calls.length;
    await tenant.edit(object, { description: "edited" });
    await tenant.delete(object);
    await tenant.when(object, "to see its deletion", (current) => {
      const { deletionTimestamp, generation } = current.metadata;
      return deletionTimestamp && conditionOf(current, "Synced")?.observedGeneration === generation;
    });
    expect(tenant.calls).toHaveLength(before);

    await tenant.annotate(object, { [ANNOTATIONS.paused]: "True" });
    await tenant.gone(object);
    expect(tenant.inventory()).toEqual([]);
  });

  test("a pause takes out of the status what provider-upjet-aws would leave stale after a rollback", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance({ forProvider: { applyImmediately: false, engineVersion: "16.4" } }));
    await tenant.edit(object, { instanceClass: "db.t4g.large", engineVersion: "15.8" });
    const hasBoth = (current) => conditionOf(current, "PendingChanges") && conditionOf(current, "Warning");
    await tenant.when(object, "to defer one change and warn of the other", hasBoth);

    await tenant.annotate(object, { [ANNOTATIONS.paused]: "true" });
    await tenant.says(object, "Synced", /ReconcilePaused/);
    const { status } = await tenant.get(object);
    expect(status).not.toHaveProperty("observedGeneration");
    expect(status.conditions.map(({ type }) => type).sort()).toEqual(["LastAsyncOperation", "Ready", "Synced"]);

    await tenant.annotate(object, { [ANNOTATIONS.paused]: null });
    const resumed = await tenant.when(object, "to say both again", hasBoth);
    expect(resumed.status.observedGeneration).toBe(resumed.metadata.generation);
  });

  test("poll-interval overrides --poll, and writes nothing at rest", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api({ annotations: { [ANNOTATIONS.pollInterval]: "1s" } }));
    await eventOf(tenant, object, "CreatedExternalResource");
    expect(await tenant.writesOver(object, 2)).toEqual([]);
    await tenant.remove(object);
  });

  test.for(["often", "0s", "-1s"])("a poll-interval of %s is ignored", async (interval) => {
    const tenant = await namespacedTenant();
    await tenant.launch(api({ annotations: { [ANNOTATIONS.pollInterval]: interval } }));
    const before = tenant.calls.length;
    await polls(3);
    expect(tenant.calls).toHaveLength(before);
  });

  test("reconcile-requested-at repairs drift now, and is echoed", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.outside("apigatewayv2", "UpdateApi", { ApiId: externalNameOf(object), Name: "drifted" });
    expect((await lookAgain(tenant, object)).status.atProvider.name).toBe("shop");
    expect(tenant.accepted("UpdateApi").map(({ input }) => input.Name)).toEqual(["drifted", "shop"]);
    await eventOf(tenant, object, "ReconcileRequestHandled");
  });

  test.for([
    { moment: "before", landed: false },
    { moment: "after", landed: true },
  ])("a named kind recovers from a create that upstream left pending $moment its call", async ({ landed }) => {
    const tenant = await namespacedTenant();
    const manifest = subnetGroup({
      annotations: { [ANNOTATIONS.externalName]: "private", [ANNOTATIONS.createPending]: "2024-01-01T00:00:00Z" },
    });
    const SubnetIds = manifest.spec.forProvider.subnetIds;
    const input = { DBSubnetGroupName: "private", DBSubnetGroupDescription: "upstream's", SubnetIds };
    if (landed) await tenant.outside("rds", "CreateDBSubnetGroup", input);
    await tenant.launch(manifest);
    expect(tenant.writes.filter(({ operation }) => operation === "CreateDBSubnetGroup")).toHaveLength(1);
    expect(tenant.inventory()).toHaveLength(1);
  });
});
