import { conditionOf } from "@hawser/runtime";
import {
  createByHand,
  exampleOf,
  guarded,
  heldBy,
  launchExample,
  neighbourOf,
  noWrites,
  pause,
  recordOf,
  refusal,
  resume,
  type Tenant,
  until,
} from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { submit } from "../../e2e/contract/support/manifests.ts";
import { namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { dbCluster } from "../support/manifests.ts";

/** The kinds that AWS tells from their namesakes, each with its delete request, given its create request. */
const DELETES: Record<string, (create) => object> = {
  "rds/Cluster": ({ DBClusterIdentifier }) => ({ DBClusterIdentifier, SkipFinalSnapshot: true }),
  "rds/ClusterInstance": ({ DBInstanceIdentifier }) => ({ DBInstanceIdentifier }),
  "rds/GlobalCluster": ({ GlobalClusterIdentifier }) => ({ GlobalClusterIdentifier }),
  "rds/Proxy": ({ DBProxyName }) => ({ DBProxyName }),
  "rds/ProxyEndpoint": ({ DBProxyEndpointName }) => ({ DBProxyEndpointName }),
  "rds/ClusterEndpoint": ({ DBClusterEndpointIdentifier }) => ({ DBClusterEndpointIdentifier }),
  "rds/EventSubscription": ({ SubscriptionName }) => ({ SubscriptionName }),
  "rds/Snapshot": ({ DBSnapshotIdentifier }) => ({ DBSnapshotIdentifier }),
  "rds/ClusterSnapshot": ({ DBClusterSnapshotIdentifier }) => ({ DBClusterSnapshotIdentifier }),
  "rds/DBSnapshotCopy": ({ TargetDBSnapshotIdentifier }) => ({ DBSnapshotIdentifier: TargetDBSnapshotIdentifier }),
  "ecs/Service": ({ cluster, serviceName }) => ({ cluster, service: serviceName, force: true }),
  "apigatewayv2/Stage": ({ ApiId, StageName }) => ({ ApiId, StageName }),
};

/** A paused object whose resource someone has deleted and made again. */
async function swapped(title: string) {
  const [tenant, example] = [await namespacedTenant(), exampleOf(title)];
  const { object, create } = await launchExample(tenant, example);
  const second = () => Math.floor(Date.now() / 1000);
  const madeBy = second();
  await pause(tenant, object);
  await tenant.outside(create.service, example.bound.table.delete!.name, DELETES[title]!(create.input));
  // API Gateway gives creation times in whole seconds.
  await until("the next second", () => second() > madeBy);
  await createByHand(tenant, create);
  return { tenant, object, edit: example.plan.edit!, guard: noWrites(tenant), inventory: tenant.inventory() };
}

/** A paused Cluster whose delete AWS has accepted, and has not finished. */
async function beingDeleted(tenant: Tenant, forProvider = {}) {
  const [old] = await tenant.launch(dbCluster({ forProvider }));
  world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);
  await tenant.delete(old);
  await tenant.when(old, "to store that its delete was accepted", (current) => recordOf(current).deleting?.accepted);
  await pause(tenant, old);
  return { old, finish: () => world.aws.setTiming({ instanceDeleting: 0 }, tenant.account) };
}

describe.concurrent("a namesake made since is a stranger's", () => {
  test.for(Object.keys(DELETES))("a live %s says so, and neither updates nor deletes it", async (title) => {
    const { tenant, object, edit, guard, inventory } = await swapped(title);
    await tenant.edit(object, edit);
    await resume(tenant, object);
    await refusal(tenant, object, "is not the one that this object held", guard);
    await guarded(guard, tenant.remove(object));
    expect(tenant.inventory()).toEqual(inventory);
  });

  test("an object that is deleted before it has seen the namesake leaves it", async () => {
    const { tenant, object, guard, inventory } = await swapped("rds/Cluster");
    await tenant.delete(object);
    await resume(tenant, object);
    await guarded(guard, tenant.gone(object));
    expect(tenant.inventory()).toEqual(inventory);
  });

  test("a deleted Cluster leaves the one that is restored under its name", async () => {
    const tenant = await namespacedTenant();
    const { old, finish } = await beingDeleted(tenant, { skipFinalSnapshot: false, finalSnapshotIdentifier: "last" });
    finish();
    const restore = { DBClusterIdentifier: "orders", SnapshotIdentifier: "last", Engine: "aurora-postgresql" };
    await tenant.outside("rds", "RestoreDBClusterFromSnapshot", restore);
    const guard = noWrites(tenant);
    await resume(tenant, old);
    await guarded(guard, tenant.gone(old));
    expect(tenant.inventory(old)).toHaveLength(1);
  });

  test("a deleted Cluster leaves the one that a waiting object makes", async () => {
    const tenant = await namespacedTenant();
    const { old, finish } = await beingDeleted(tenant);
    const [other, guard] = [await neighbourOf(tenant), noWrites(tenant, /^Delete/)];
    const next = await submit(other, dbCluster());
    await other.when(next, "to wait for the name", (current) => conditionOf(current, "Synced"));
    finish();
    // It may take the name as soon as AWS frees it, or only once the old object has gone.
    const waits = (current) => conditionOf(current, "Synced")?.message?.includes(heldBy(old));
    await other.when(next, "to create or wait", (current) => other.isReady(current) || waits(current));
    await resume(tenant, old);
    await guarded(guard, Promise.all([tenant.gone(old), other.ready(next)]));
    expect(tenant.accepted("CreateDBCluster")).toHaveLength(2);
    expect(tenant.inventory(old)).toHaveLength(1);
  });
});
