import { conditionOf } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { api, instance, submit } from "../support/manifests.ts";
import { callsOf, eventOf, expectCalm, lookAgain } from "../support/observe.ts";
import { namespacedTenant, world } from "../support/world.ts";

describe.concurrent("timeouts", () => {
  test("a create reports its timeout, follows an edit of the annotation, and still ends Ready", async () => {
    const tenant = await namespacedTenant();
    world.aws.setTiming({ instanceCreating: Infinity }, tenant.account);
    const object = await submit(tenant, instance({ annotations: { "hawser.dev/create-timeout": "1s" } }));
    await tenant.says(object, "Synced", /CreateTimedOut: .*longer than 1s.*hawser.dev\/create-timeout/);
    await tenant.says(object, "LastAsyncOperation", /CreateTimedOut/);
    await eventOf(tenant, object, "CreateTimedOut");

    await tenant.annotate(object, { "hawser.dev/create-timeout": "3h" });
    await tenant.says(object, "Synced", /ReconcileSuccess/);
    await tenant.annotate(object, { "hawser.dev/create-timeout": "500ms" });
    await tenant.says(object, "Synced", /CreateTimedOut: .*500ms/);

    world.aws.setTiming({ instanceCreating: 0 }, tenant.account);
    expect(conditionOf(await tenant.ready(object), "LastAsyncOperation")?.reason).toBe("Success");
    expect(callsOf(tenant, "CreateDBInstance")).toHaveLength(1);
  });

  test("an update reports its timeout, and is neither repeated nor abandoned", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance({ annotations: { "hawser.dev/update-timeout": "1s" } }));
    const before = callsOf(tenant, "ModifyDBInstance").length;
    world.aws.setTiming({ instanceModifying: Infinity }, tenant.account);
    await tenant.edit(object, { instanceClass: "db.t4g.small" });
    await tenant.says(object, "Synced", /UpdateTimedOut: .*hawser.dev\/update-timeout/);
    await lookAgain(tenant, object);

    world.aws.setTiming({ instanceModifying: 0 }, tenant.account);
    expect((await tenant.ready(object)).status.atProvider.instanceClass).toBe("db.t4g.small");
    expect(callsOf(tenant, "ModifyDBInstance")).toHaveLength(before + 1);
  });

  test("a delete reports its timeout, and keeps the finalizer until AWS has finished", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance({ annotations: { "hawser.dev/delete-timeout": "1s" } }));
    world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);
    await tenant.delete(object);
    await tenant.says(object, "Synced", /DeleteTimedOut: .*hawser.dev\/delete-timeout/);
    await lookAgain(tenant, object);

    world.aws.setTiming({ instanceDeleting: 0 }, tenant.account);
    await tenant.gone(object);
    expect(callsOf(tenant, "DeleteDBInstance")).toHaveLength(1);
    expect(tenant.inventory()).toEqual([]);
  });

  test("a bad duration names the annotation, the accepted form and the kind's default", async () => {
    const tenant = await namespacedTenant();
    const annotations = {
      "hawser.dev/create-timeout": "3 hours",
      "hawser.dev/update-timeout": "-5m",
      "hawser.dev/delete-timeout": "60",
    };
    const object = await submit(tenant, instance({ annotations }));
    await tenant.says(object, "Ready", /Available/);
    const { message } = await tenant.says(object, "Synced", /ReconcileError/);
    expect(message).toMatch(/create-timeout is "3 hours": use a positive Go duration such as 90s[^;]* 50m applies/);
    expect(message).toMatch(/update-timeout is "-5m"[^;]* 1h20m applies/);
    expect(message).toMatch(/delete-timeout is "60"[^;]* 1h applies/);
  });

  test("a bad duration causes no loop, and its condition goes with it", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.annotate(object, { "hawser.dev/update-timeout": "soon" });
    await tenant.says(object, "Synced", /update-timeout is "soon"/);
    await expectCalm(tenant, object);
    await tenant.annotate(object, { "hawser.dev/update-timeout": null });
    await tenant.ready(object);
  });
});
