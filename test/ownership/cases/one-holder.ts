import { ANNOTATIONS, conditionOf, isTrue } from "@hawser/runtime";
import {
  exampleOf,
  expectHeld,
  expectTurnedAway,
  externalNameOf,
  guarded,
  heldBy,
  importing,
  nameOf,
  neighbourOf,
  noWrites,
  recordOf,
  refusal,
  type Tenant,
  until,
} from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, cluster, instance, submit } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { clusterTenant, namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { clusterInstance, dbCluster, globalCluster, snapshotCopy } from "../support/manifests.ts";

const OBSERVE = { managementPolicies: ["Observe"] };

describe.concurrent("a resource has one holder", () => {
  test("a namesake in another namespace stops, and deleting that namespace harms nothing", async () => {
    const prod = await namespacedTenant();
    const protection = { deletionProtection: true, skipFinalSnapshot: undefined, finalSnapshotIdentifier: "last" };
    const [holder, member] = await prod.launch(dbCluster({ forProvider: protection }), clusterInstance());
    const preview = await neighbourOf(prod);
    // The credentials must outlive the namespace, or no harm could be done.
    const providerConfigRef = { kind: "ClusterProviderConfig", name: prod.name };
    const config = { apiVersion: "aws.m.upbound.io/v1beta1", kind: providerConfigRef.kind, spec: prod.configSpec };
    await preview.create({ ...config, metadata: { name: prod.name } });
    const rivals = [dbCluster({ forProvider: { deletionProtection: false } }), clusterInstance()]
      .map((manifest) => preview.own(manifest))
      .map((object) => ({ ...object, spec: { ...object.spec, providerConfigRef } }));
    const [guard, before] = [noWrites(prod), prod.inventory()];
    await preview.create(...rivals);
    await expectHeld(preview, rivals[0], holder, guard);

    await preview.delete({ apiVersion: "v1", kind: "Namespace", metadata: { name: preview.name } });
    await guarded(guard, Promise.all(rivals.map((rival) => preview.gone(rival))));
    expect(prod.inventory()).toEqual(before);
    for (const object of [holder, member]) expect(prod.isReady(await lookAgain(prod, object))).toBe(true);
    guard();
  });

  test("a reference does not resolve to an object that is turned away", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(dbCluster());
    const [other, guard] = [await neighbourOf(tenant), noWrites(tenant)];
    const [rival, member] = [await submit(other, dbCluster()), await submit(other, clusterInstance())];
    await expectHeld(other, rival, holder, guard);
    const unresolved = await guarded(guard, lookAgain(other, member));
    expect(unresolved.spec.forProvider.clusterIdentifier).toBeUndefined();
    expect(conditionOf(unresolved, "Synced")?.status).toBe("False");
  });

  test("a same-named clone does not get the original's resource by dropping its external name", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(dbCluster());
    const annotations = { ...holder.metadata.annotations, [ANNOTATIONS.externalName]: undefined };
    await expectTurnedAway(await neighbourOf(tenant), dbCluster({ annotations }), holder);
  });

  test("a clash of identifiers names the holder, and importing the database does not get round it", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(instance());
    const [other, guard] = [await neighbourOf(tenant), noWrites(tenant)];
    const rival = await submit(other, instance());
    const clash = await refusal(other, rival, "did not create it", guard);

    await other.annotate(rival, importing(externalNameOf(holder)));
    await guarded(guard, lookAgain(other, rival));
    await expectHeld(other, rival, holder, guard);
    await guarded(guard, other.remove(rival));
    expect(conditionOf(clash, "Synced")?.message).toContain(nameOf(holder));
  });

  test.for([
    { spelling: "name in another letter case", of: (holder) => externalNameOf(holder).toUpperCase() },
    { spelling: "ARN", of: (holder) => holder.status.atProvider.arn },
  ])("a database is held against its $spelling", async ({ of }) => {
    const tenant = await clusterTenant();
    const [holder] = await tenant.launch(dbCluster());
    await expectTurnedAway(tenant, dbCluster({ name: "rival", annotations: importing(of(holder)) }), holder);
  });

  test("a holder in one shard keeps out an object in another", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(cluster());
    const annotations = importing(holder.status.atProvider.arn);
    await expectTurnedAway(tenant, cluster({ name: "rival", labels: { shard: "b" }, annotations }), holder);
  });

  test("a Snapshot and a DBSnapshotCopy keep each other out", async () => {
    const tenant = await namespacedTenant();
    const { needs, subject } = exampleOf("rds/DBSnapshotCopy");
    const [, original, copy] = await tenant.launch(...needs, subject);
    const metadata = { name: "rival", annotations: importing(externalNameOf(copy)) };
    await expectTurnedAway(tenant, { ...needs.at(-1), metadata }, copy);
    const name = externalNameOf(original);
    const forProvider = { targetDbSnapshotIdentifier: name };
    await expectTurnedAway(tenant, snapshotCopy({ annotations: importing(name), forProvider }), original);
  });

  test("an Instance cannot take a ClusterInstance's database", async () => {
    const tenant = await namespacedTenant();
    const [, holder] = await tenant.launch(dbCluster(), clusterInstance({ name: "writer" }));
    const annotations = importing(holder.status.atProvider.dbiResourceId);
    await expectTurnedAway(tenant, instance({ annotations, forProvider: { identifier: "writer" } }), holder);
  });

  test("a GlobalCluster is held in every region", async () => {
    const tenant = await namespacedTenant();
    const [holder] = await tenant.launch(globalCluster());
    await expectTurnedAway(await neighbourOf(tenant), globalCluster({ forProvider: { region: "eu-west-1" } }), holder);
  });

  test("the same name in another region or account is another resource", async () => {
    const tenant = await namespacedTenant();
    await tenant.launch(dbCluster());
    const [neighbour, stranger] = [await neighbourOf(tenant), await namespacedTenant()];
    await neighbour.launch(dbCluster({ forProvider: { region: "eu-west-1" } }));
    await stranger.launch(dbCluster());
    expect([tenant.inventory().length, stranger.inventory().length]).toEqual([2, 1]);
  });

  test("an observer is Ready beside a holder, and keeps nobody out", async () => {
    const tenant = await namespacedTenant();
    const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", { Name: "shop", ProtocolType: "HTTP" });
    const annotations = importing(ApiId);
    const [early] = await tenant.launch(api({ name: "early", annotations, spec: OBSERVE }));
    const [holder] = await tenant.launch(api({ annotations }));
    await tenant.launch(api({ name: "late", annotations, spec: OBSERVE }));
    expect(recordOf(holder).id).toBe(ApiId);
    expect(tenant.isReady(await lookAgain(tenant, early))).toBe(true);
  });

  async function expectOneWinner(tenant: Tenant, manifests: object[]) {
    const objects = await Promise.all(manifests.map((manifest) => submit(tenant, manifest)));
    const winner = await until("one object to win, and the others to name it", async () => {
      const all = (await Promise.all(objects.map((object) => world.view(object)))).filter(Boolean);
      const ready = all.filter((object) => isTrue(object, "Ready"));
      if (ready.length > 1) expect.fail(`${ready.map(nameOf).join(" and ")} are Ready`);
      const names = (object) => conditionOf(object, "Synced")?.message?.includes(heldBy(ready[0]));
      return tenant.isReady(ready[0]) && all.filter(names).length === objects.length - 1 && ready[0];
    });
    const losers = objects.filter(({ metadata }) => metadata.uid !== winner.metadata.uid);
    await guarded(noWrites(tenant), tenant.remove(...losers));
    expect(tenant.inventory()).toHaveLength(1);
    expect(tenant.isReady(await lookAgain(tenant, winner))).toBe(true);
  }

  const NAMES = ["a", "b", "c", "d"];

  test("of objects applied together, one creates the resource", async () => {
    const tenant = await namespacedTenant();
    await expectOneWinner(
      tenant,
      NAMES.map((name) => dbCluster({ name, annotations: importing("orders") })),
    );
    expect(tenant.writes.filter(({ operation }) => operation === "CreateDBCluster")).toHaveLength(1);
  });

  test("of objects applied together in two shards, one adopts the resource", async () => {
    const tenant = await namespacedTenant();
    await tenant.outside("ecs", "CreateCluster", { clusterName: "apps" });
    await expectOneWinner(
      tenant,
      NAMES.map((name) => cluster({ name, labels: { shard: name }, annotations: importing("apps") })),
    );
  });
});
