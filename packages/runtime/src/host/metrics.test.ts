import { expect, test, vi } from "vitest";
import { createMetrics } from "./metrics.ts";

const resource = { group: "rds.aws.upbound.io", version: "v1beta3", kind: "Instance", plural: "", namespaced: false };
const gvk = `{gvk="rds.aws.upbound.io/v1beta3, Kind=Instance"}`;
const parts = `{group="rds.aws.upbound.io",version="v1beta3",kind="Instance"}`;
const controller = `controller="managed/rds.aws.upbound.io/v1beta3, kind=instance"`;

test("measurements appear under provider-upjet-aws's names and labels", async () => {
  const metrics = createMetrics();
  metrics.reconciled(resource, "error", 1);
  metrics.firstReconcile(resource, -2);
  metrics.firstReady(resource, 3);
  metrics.deleted(resource, 4);
  metrics.drifted(resource, 5);
  metrics.drifted(resource, NaN);
  metrics.pollDelay(resource, 6);
  metrics.externalOperation("read", 7);
  metrics.awsCall("RDS", "DescribeDBInstances");
  expect((await metrics.registry.metrics()).split("\n")).toEqual(
    expect.arrayContaining([
      `controller_runtime_reconcile_total{${controller},result="error"} 1`,
      `controller_runtime_reconcile_errors_total{${controller}} 1`,
      `crossplane_managed_resource_first_time_to_reconcile_seconds_sum${gvk} 0`,
      `crossplane_managed_resource_first_time_to_readiness_seconds_sum${gvk} 3`,
      `upjet_resource_ttr_sum${parts} 3`,
      `crossplane_managed_resource_deletion_seconds_sum${gvk} 4`,
      `upjet_resource_deletion_seconds_sum${parts} 4`,
      `crossplane_managed_resource_drift_seconds_sum${gvk} 5`,
      `upjet_resource_reconcile_delay_seconds_sum${parts} 6`,
      `upjet_resource_ext_api_duration_sum{operation="read"} 7`,
      `upjet_resource_external_api_calls_total{service="RDS",operation="DescribeDBInstances"} 1`,
    ]),
  );
});

test("a tracked kind is read once for several scrapes, and vanishes when untracked", async () => {
  const metrics = createMetrics({ pollStateMetricMs: 3_600_000 });
  const read = vi.fn(() => ({ exists: 5, ready: 4, synced: 3, depth: 2, active: 1 }));
  const untrack = metrics.track(resource, read);
  expect(await metrics.registry.metrics()).toContain(`crossplane_managed_resource_ready${gvk} 4`);
  expect(await metrics.registry.metrics()).toContain(`controller_runtime_active_workers{${controller}} 1`);
  expect(read).toHaveBeenCalledTimes(1);
  untrack();
  expect(await metrics.registry.metrics()).not.toContain("rds");
});
