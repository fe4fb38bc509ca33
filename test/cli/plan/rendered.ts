import { createHash } from "node:crypto";
import { join } from "node:path";
import { type Tenant } from "@hawser/testkit";
import { expect, test } from "vitest";
import { namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { hawser } from "../operator.ts";
import { controlledBy, database, PLATFORM, plan, subnets, withMetadata } from "./support.ts";

const CROSSPLANE = { fieldManager: "apiextensions.crossplane.io/composed/0a1b", force: true };
/** A version 5 UUID, as the render of Crossplane 2.3 gives a composite that has none. */
const INVENTED_UID = "3f1c2a9e-7b44-5d0a-9c1e-5a6b7c8d9e0f";

const inSubnets = { dbSubnetGroupNameSelector: { matchControllerRef: true } };

const compositeOf = (tenant: Tenant, name: string, uid?: string) => ({
  apiVersion: PLATFORM,
  kind: "XStore",
  metadata: { name, namespace: tenant.name, uid },
});

/** Each object under the name that the Composition gives it. */
function composed(
  tenant: Tenant,
  composite,
  resources: Record<string, any>,
  nameOf: (role: string) => string | undefined,
) {
  const { name } = composite.metadata;
  return Object.entries(resources).map(([role, object]) =>
    withMetadata(tenant.own(object), {
      ...{ name: nameOf(role), generateName: `${name}-`, ...controlledBy(composite) },
      labels: { "crossplane.io/composite": name },
      annotations: { "crossplane.io/composition-resource-name": role },
    }),
  );
}

/** Older versions leave the uid empty and the name out. */
function render(tenant: Tenant, name: string, resources: Record<string, any>, uid = "") {
  const madeUp = (role: string) =>
    `${name}-${createHash("sha256")
      .update(uid + role)
      .digest("hex")
      .slice(0, 12)}`;
  return [
    { ...compositeOf(tenant, name), status: { conditions: [{ type: "Ready", status: "False" }] } },
    ...composed(tenant, compositeOf(tenant, name, uid), resources, (role) => (uid ? madeUp(role) : undefined)),
  ];
}

test.for(["", INVENTED_UID])("a render with the uid %j shows no name that is made up", async (uid) => {
  const tenant = await namespacedTenant();
  const input = render(tenant, "ledger", { net: subnets(""), db: database("ledger", inSubnets) }, uid);
  const { code, objects } = await plan(tenant, ["-"], input);
  expect({ code, objects }).toMatchObject({
    code: 2,
    objects: ["net", "db"].map((resourceName) => ({
      ...{ name: "ledger-*", generatedName: true, action: "create" },
      composed: { composite: `XStore ${tenant.name}/ledger`, resourceName },
    })),
  });
  const { stdout } = await hawser(tenant, ["plan", "-"], { input });
  expect(stdout).toContain("+ dbSubnetGroupName: (known after apply)");
  expect(stdout).toContain("+ tags.crossplane-name: (known after apply)");
  expect(stdout + JSON.stringify(objects)).not.toMatch(/ledger-\w|hawser-(name|known)/);
});

test("plan takes what Crossplane 2.3 rendered of the namespaced example", async () => {
  const { code, objects, stdout } = await plan(await namespacedTenant(), [
    join(import.meta.dirname, "rendered-database.yaml"),
  ]);
  expect({ code, objects }).toMatchObject({ code: 2, objects: Array(3).fill({ name: "ledger-*", action: "create" }) });
  expect(objects[0].changes).toContainEqual({ path: "dbSubnetGroupName", action: "set", to: "default-ledger" });
  expect(stdout).not.toMatch(/ledger-[0-9a-f]{12}/);
});

test("matchControllerRef keeps to its own composite among several renders", async () => {
  const tenant = await namespacedTenant();
  const [own, foreign] = [{ net: subnets("") }, { db: database("b", inSubnets) }];
  const { objects } = await plan(tenant, ["-"], [...render(tenant, "a", own), ...render(tenant, "b", foreign)]);
  expect(objects[1]).toMatchObject({ action: "refuse", problems: [expect.stringContaining("no SubnetGroup matches")] });
});

test("a render is planned over what its composite has composed, as Crossplane then applies it", async () => {
  const tenant = await namespacedTenant();
  const composite = await tenant.create(compositeOf(tenant, "ledger"));
  const apply = async (resources: Record<string, any>) => {
    const objects = composed(tenant, composite, resources, (role) => `ledger-x7k2p-${role}`);
    const stored: any[] = [];
    for (const object of objects)
      stored.push(await world.client.apply(await world.resourceOf(object), object, CROSSPLANE));
    const settled = (object) => (now) => now.metadata.generation >= object.metadata.generation && tenant.isReady(now);
    return Promise.all(stored.map((object) => tenant.when(object, "to settle", settled(object))));
  };
  const db = (tags: object) => database("ledger", { ...inSubnets, tags });
  const before = { net: subnets(""), db: db({ team: "a", old: "x" }), archive: database("archive") };
  const [, held] = await apply(before);
  // Another tool's server-side apply, whose fields Crossplane leaves alone.
  const { apiVersion, kind, metadata } = held;
  const theirs = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } };
  const tagged = { ...theirs, spec: { forProvider: { tags: { cost: "1" } } } };
  await world.client.apply(await world.resourceOf(held), tagged, { fieldManager: "tagger" });
  await apply(before);

  for (const uid of ["", INVENTED_UID]) {
    const same = await plan(tenant, ["-", "--cluster"], render(tenant, "ledger", before, uid));
    expect(same).toMatchObject({ code: 0, summary: { none: 3 } });
  }
  const after = { net: subnets(""), db: db({ team: "b" }) };
  const input = render(tenant, "ledger", { ...after, second: database("second", { ...inSubnets }) });
  const { named, renames } = await plan(tenant, ["-", "--cluster"], input);
  expect(named["ledger-x7k2p-db"].changes).toEqual([
    { path: "tags.team", action: "update", from: "a", to: "b" },
    { path: "tags.old", action: "update", from: "x" },
  ]);
  expect(named["ledger-*"].changes).toContainEqual({
    path: "dbSubnetGroupName",
    action: "set",
    to: "ledger-x7k2p-net",
  });
  expect(named["ledger-x7k2p-archive"].deletion).toMatchObject({ cause: "not-rendered", dataLoss: true });
  expect(renames).toMatchObject([{ outcome: "replaced", composed: true }]);

  // A part of a render, or a composite as people write it, drops nothing. A render of nothing drops all.
  expect((await plan(tenant, ["-", "--cluster"], input.slice(1))).summary.delete).toBe(0);
  const written = [compositeOf(tenant, "ledger"), tenant.own(subnets("apart"))];
  expect((await plan(tenant, ["-", "--cluster"], written)).summary.delete).toBe(0);
  expect((await plan(tenant, ["-", "--cluster"], render(tenant, "ledger", {}))).summary.delete).toBe(3);

  const { tags } = (await apply(after))[1].status.atProvider;
  expect({ team: tags.team, old: tags.old, cost: tags.cost }).toEqual({ team: "b", cost: "1" });
});
