import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, submit } from "../support/manifests.ts";
import { eventOf, lookAgain, polls } from "../support/observe.ts";
import { namespacedTenant, SCOPES, world } from "../support/world.ts";

describe.concurrent("reporting", () => {
  test.for(SCOPES)("a $scope object's life has Crossplane's conditions and one event a step", async ({ open }) => {
    const tenant = await open();
    const [object] = await tenant.launch(api({ annotations: { [ANNOTATIONS.test]: "true" } }));
    expect(Object.fromEntries(object.status.conditions.map(({ type, reason }) => [type, reason]))).toEqual({
      Ready: "Available",
      Synced: "ReconcileSuccess",
      LastAsyncOperation: "Success",
      Test: "UpToDate",
    });
    await polls(2);
    await tenant.edit(object, { description: "edited" });
    const edited = await tenant.ready(object);
    const { lastTransitionTime } = conditionOf(object, "Ready")!;
    const observedGeneration = edited.metadata.generation;
    expect(conditionOf(edited, "Ready")).toMatchObject({ lastTransitionTime, observedGeneration });
    await tenant.remove(object);
    expect((await tenant.events(object)).map(({ type, reason }) => `${type} ${reason}`).sort()).toEqual([
      "Normal CreatedExternalResource",
      "Normal DeletedExternalResource",
      "Normal UpdatedExternalResource",
    ]);
  });

  test("each refused step has its prefix, its async reason and its event", async () => {
    const tenant = await namespacedTenant();
    const object = tenant.own(api());
    const steps = {
      Create: () => tenant.create(object),
      Update: () => tenant.edit(object, { description: "edited" }),
      Delete: () => tenant.delete(object),
    };
    for (const [step, begin] of Object.entries(steps)) {
      const effect = effects.error("AccessDeniedException", 403);
      const rule = world.aws.inject({ account: tenant.account, operation: `${step}Api`, times: Infinity, effect });
      await begin();
      await tenant.says(object, "Synced", new RegExp(`ReconcileError: ${step.toLowerCase()} failed: .*AccessDenied`));
      await tenant.says(object, "LastAsyncOperation", new RegExp(`Async${step}Failure`));
      expect((await eventOf(tenant, object, `Cannot${step}ExternalResource`)).type).toBe("Warning");
      rule.remove();
      await (step === "Delete" ? tenant.gone(object) : tenant.ready(await lookAgain(tenant, object)));
    }
  });

  test("a create whose outcome is not known yet is reported as pending", async () => {
    const tenant = await namespacedTenant();
    const lost = { account: tenant.account, operation: "CreateApi", times: Infinity, effect: effects.drop("before") };
    const rule = world.aws.inject(lost);
    const object = await submit(tenant, api());
    // The retry's backoff can outlast the tests' short settling time, so ask for passes until one falls within it.
    const pending = await until("the pending event", async () => {
      await lookAgain(tenant, object);
      return (await tenant.events(object)).find(({ reason }) => reason === "PendingExternalResource");
    });
    expect(pending.type).toBe("Normal");
    rule.remove();
    await tenant.ready(object);
  });

  test("the metrics have upstream's names and labels, and move", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.outside("apigatewayv2", "UpdateApi", { ApiId: externalNameOf(object), Name: "drifted" });
    await tenant.ready(await lookAgain(tenant, object));
    await tenant.remove(object);
    await polls(2);

    const gvk = 'gvk="apigatewayv2.aws.m.upbound.io/v1beta1, Kind=API"';
    const kind = 'group="apigatewayv2.aws.m.upbound.io",version="v1beta1",kind="API"';
    const series = [
      ...["exists", "ready", "synced"].map((name) => `crossplane_managed_resource_${name}{${gvk}}`),
      ...["first_time_to_reconcile", "first_time_to_readiness", "deletion", "drift"].map(
        (name) => `crossplane_managed_resource_${name}_seconds_count{${gvk}}`,
      ),
      ...["ttr", "deletion_seconds", "reconcile_delay_seconds"].map((name) => `upjet_resource_${name}_count{${kind}}`),
      'upjet_resource_ext_api_duration_count{operation="create"}',
      'upjet_resource_external_api_calls_total{service="apigatewayv2",operation="CreateApi"}',
    ];
    let missing = series;
    await until(
      () => missing.join(", "),
      async () => {
        const lines = (await (await fetch(world.sandbox.provider("apigatewayv2").metricsUrl)).text()).split("\n");
        missing = series.filter((name) => !lines.some((line) => line.startsWith(name) && !line.endsWith(" 0")));
        return missing.length === 0;
      },
    );
  });
});
