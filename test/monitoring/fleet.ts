/** Providers as replicas, shards and a standby, with objects in every state that has a metric. */
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Family } from "@hawser/catalog";
import { ANNOTATIONS, timestamp } from "@hawser/runtime";
import { effects, type Provider, PROVIDER_NAMESPACE } from "@hawser/sandbox";
import { externalNameOf, Tenant, until, type World } from "@hawser/testkit";
import { cluster, instance, submit } from "../e2e/contract/support/manifests.ts";

const IN_SHARD = "shard=a";
const THE_REST = "shard notin (a)";

/** Starts a process, and stores the Pod that Crossplane and a kubelet would have for it. */
async function startPod(world: World, name: string, family: Family, args: string[], kubeconfig?: string) {
  const provider = world.sandbox.addReplica(family);
  await provider.start({ args: ["--poll-state-metric=0", ...args], kubeconfig });
  const ports = [
    { name: "metrics", containerPort: Number(new URL(provider.metricsUrl).port) },
    { name: "webhook", containerPort: provider.webhookPort },
  ];
  const metadata = { name, namespace: PROVIDER_NAMESPACE, labels: { "pkg.crossplane.io/provider": family } };
  const spec = { containers: [{ name: "package-runtime", image: "provider", ports }] };
  const pod = { apiVersion: "v1", kind: "Pod", metadata, spec };
  await world.sandbox.apply([pod]);
  const status = { phase: "Running", podIP: "127.0.0.1", podIPs: [{ ip: "127.0.0.1" }] };
  await world.client.mergePatch(await world.sandbox.resourceOf(pod), metadata, { status }, { subresource: "status" });
  return provider;
}

export async function deletePod(world: World, name: string) {
  const pods = await world.sandbox.resourceOf({ apiVersion: "v1", kind: "Pod" });
  await world.client.delete(pods, { name, namespace: PROVIDER_NAMESPACE });
}

export async function startProviders(world: World): Promise<Record<string, Provider>> {
  const account = { name: "default", namespace: PROVIDER_NAMESPACE };
  await world.sandbox.apply([{ apiVersion: "v1", kind: "ServiceAccount", metadata: account }]);
  const hangingUp = createServer((socket) => socket.destroy()).unref();
  await once(hangingUp.listen(0, "127.0.0.1"), "listening");
  const server = `https://127.0.0.1:${(hangingUp.address() as AddressInfo).port}`;
  const nowhere = await world.sandbox.controlPlane.kubeconfigFor("nobody", { server });
  const leader = await startPod(world, "leader", "rds", ["--leader-election", "--metrics-service-ids"]);
  await until("a leader", () => leader.logs().includes("controller started"));
  return {
    leader,
    standby: await startPod(world, "standby", "rds", ["--leader-election"]),
    shard: await startPod(world, "shard", "ecs", [`--watch-label-selector=${IN_SHARD}`]),
    rest: await startPod(world, "rest", "ecs", [`--watch-label-selector=${THE_REST}`]),
    cutOff: await startPod(world, "cut-off", "mq", ["--leader-election"], nowhere),
  };
}

/** A second replica of the shard, as during a rolling update without leader election. */
export const startTwin = (world: World) => startPod(world, "twin", "ecs", [`--watch-label-selector=${IN_SHARD}`]);

const service = (name: string, more: object) => ({
  apiVersion: "ecs.aws.upbound.io/v1beta2",
  kind: "Service",
  metadata: { name },
  spec: { forProvider: { region: "us-east-1", cluster: "holder", taskDefinition: "web:1", ...more } },
});

export type Fleet = Awaited<ReturnType<typeof makeTrouble>>;

export async function makeTrouble(world: World) {
  const tenant = await Tenant.open(world, { namespaced: true });
  const { account } = tenant;
  const sameName = { [ANNOTATIONS.externalName]: "holder" };
  const [holder, vanished, recreated, paused, database] = await tenant.launch(
    cluster({ name: "holder" }),
    cluster({ name: "vanished", annotations: { [ANNOTATIONS.recreate]: "false" } }),
    cluster({ name: "recreated" }),
    cluster({ name: "paused" }),
    instance({ name: "orders", forProvider: { applyImmediately: false } }),
  );
  const conflicts = [
    await submit(tenant, cluster({ name: "rival", annotations: sameName })),
    await submit(tenant, cluster({ name: "rival-in-shard", annotations: sameName, labels: { shard: "a" } })),
  ];
  const missing = await submit(tenant, cluster({ name: "missing", spec: { managementPolicies: ["Observe"] } }));
  await tenant.annotate(paused, { [ANNOTATIONS.paused]: "true" });
  await tenant.edit(database, { instanceClass: "db.t4g.large" });
  for (const each of [vanished, recreated]) {
    await tenant.outside("ecs", "DeleteCluster", { cluster: externalNameOf(each) });
  }

  for (const image of ["web:good", "web:bad"]) {
    const containerDefinitions = [{ name: "web", image, memory: 128 }];
    await tenant.outside("ecs", "RegisterTaskDefinition", { family: "web", containerDefinitions });
  }
  const [web, daemon] = await tenant.launch(
    service("web", { desiredCount: 2, deploymentCircuitBreaker: { enable: true, rollback: true } }),
    service("daemon", { schedulingStrategy: "DAEMON", deploymentMinimumHealthyPercent: 100 }),
  );
  world.aws.failTasks({ image: "web:bad" }, { account });
  await tenant.edit(web, { taskDefinition: "web:2" });

  await tenant.says(web, "RolloutFailed", /rolled back/);
  await tenant.says(daemon, "Warning", /daemon/);
  for (const each of conflicts) await tenant.says(each, "Conflict", /^HeldByAnotherObject/);
  await tenant.says(vanished, "Vanished", /^ExternalResourceVanished/);
  await tenant.says(recreated, "Recreated", /^ExternalResourceVanished/);
  await tenant.says(missing, "Ready", /^Unavailable/);
  await tenant.says(paused, "Synced", /^ReconcilePaused/);
  await tenant.says(database, "PendingChanges", /instanceClass/);

  // Drift, whose first correction is throttled.
  await tenant.ready(holder);
  world.aws.inject({ account, operation: "UpdateCluster", skip: 1, effect: effects.throttling() });
  const settings = [{ name: "containerInsights", value: "disabled" }];
  await tenant.outside("ecs", "UpdateCluster", { cluster: "holder", settings });
  await until("the drift to be corrected", () => tenant.accepted("UpdateCluster").length >= 2);
  return { tenant, conflicts, vanished, missing, database, web, daemon };
}

/** Makes the object's conditions as old as if `days` had passed. */
export async function backdate({ world }: Tenant, object, days: number) {
  const resource = await world.resourceOf(object);
  const lastTransitionTime = timestamp(Date.now() - days * 86_400_000);
  const { status } = await world.client.get<any>(resource, object.metadata);
  const conditions = status.conditions.map((condition) => ({ ...condition, lastTransitionTime }));
  await world.client.mergePatch(resource, object.metadata, { status: { conditions } }, { subresource: "status" });
}
