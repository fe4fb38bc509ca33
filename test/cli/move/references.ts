import { conditionOf } from "@hawser/runtime";
import { neighbourOf, type Tenant } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { instance, subnetGroup } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { clusterTenant, namespacedTenant } from "../../e2e/contract/support/world.ts";
import { expectMoved, from, into, move, onlyOurTags, wordFor } from "./support.ts";

const ALWAYS = { policy: { resolve: "Always" } };

async function databaseInGroup(tenant: Tenant, pointer: object) {
  const [group] = await tenant.launch(subnetGroup({ name: "private", labels: { tier: "data" } }));
  const [database] = await tenant.launch(instance({ forProvider: pointer }));
  return { group, database, check: onlyOurTags(tenant) };
}

async function expectAtPeace(tenant: Tenant, object) {
  const current = await lookAgain(tenant, object);
  expect([conditionOf(current, "Synced")?.status, conditionOf(current, "Warning")]).toEqual(["True", undefined]);
  return current.spec.forProvider;
}

describe.concurrent("references during a move", () => {
  test("one that follows the object is pointed at its new name and namespace", async () => {
    const tenant = await namespacedTenant();
    const { group, database, check } = await databaseInGroup(tenant, {
      dbSubnetGroupNameRef: { name: "private", ...ALWAYS },
    });
    const next = await neighbourOf(tenant);
    const { code, stdout } = await move(wordFor(group), ...from(tenant), ...into(next), "--to-name", "data", "--yes");
    expect([code, stdout]).toEqual([0, expect.stringContaining("crossplane.io/external-name: private")]);
    await expectMoved(next, group, "data");
    expect(await expectAtPeace(tenant, database)).toMatchObject({
      dbSubnetGroupName: "private",
      dbSubnetGroupNameRef: { name: "data", namespace: next.name },
    });
    check();
  });

  test.for([
    { how: "ref", pointer: { dbSubnetGroupNameRef: { name: "private", ...ALWAYS } } },
    { how: "selector", pointer: { dbSubnetGroupNameSelector: { matchLabels: { tier: "data" }, ...ALWAYS } } },
  ])("the object's own $how keeps its target, though the new namespace has a namesake", async ({ pointer }) => {
    const tenant = await namespacedTenant();
    const next = await neighbourOf(tenant);
    const annotations = { "crossplane.io/external-name": "another" };
    await next.launch(subnetGroup({ name: "private", labels: { tier: "data" }, annotations }));
    const { database, check } = await databaseInGroup(tenant, pointer);
    expect(await move(wordFor(database), ...from(tenant), ...into(next), "--yes")).toMatchObject({ code: 0 });
    const moved = await expectMoved(next, database);
    expect((await expectAtPeace(next, moved)).dbSubnetGroupName).toBe("private");
    check();
  });

  test("across scopes, a value stays and its reference goes", async () => {
    const tenant = await clusterTenant();
    const { group, database, check } = await databaseInGroup(tenant, { dbSubnetGroupNameRef: { name: "private" } });
    const next = await neighbourOf(tenant);
    const { stdout } = await move(wordFor(database), ...into(next), "--yes");
    expect(stdout).toContain("spec.forProvider.dbSubnetGroupName keeps its value and loses its reference");
    const { dbSubnetGroupName, dbSubnetGroupNameRef } = await expectAtPeace(next, await expectMoved(next, database));
    expect([dbSubnetGroupName, dbSubnetGroupNameRef]).toEqual([group.metadata.name, undefined]);
    check();
  });

  test.for([
    {
      open: clusterTenant,
      pointer: { dbSubnetGroupNameRef: { name: "private", ...ALWAYS } },
      says: "cannot into the other scope",
    },
    {
      open: namespacedTenant,
      pointer: { dbSubnetGroupNameSelector: ALWAYS },
      says: "would then select another SubnetGroup",
    },
  ])("an object that $says holds the move up, unless it moves too", async ({ open, pointer, says }) => {
    const tenant = await open();
    const { group, database, check } = await databaseInGroup(tenant, pointer);
    const next = await neighbourOf(tenant);
    const args = [wordFor(group), ...from(tenant), ...into(next), "--yes"];
    expect(await move(...args)).toMatchObject({ code: 1, stdout: expect.stringContaining(says) });
    expect(await move(wordFor(database), ...args)).toMatchObject({ code: 0 });
    const kept = await expectAtPeace(next, await expectMoved(next, database));
    expect(kept.dbSubnetGroupNameRef.name).toBe(group.metadata.name);
    check();
  });
});
