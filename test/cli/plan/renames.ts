import { externalNameOf } from "@hawser/testkit";
import { expect, test } from "vitest";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { hawser } from "../operator.ts";
import { database, importing, plan, pruneAll, subnets } from "./support.ts";

test("a rename that keeps the identifier deletes the database and makes an empty one", async () => {
  const tenant = await namespacedTenant();
  const [group, old] = await tenant.launch(
    subnets("net"),
    database("orders", { dbSubnetGroupNameRef: { name: "net" } }),
  );
  const renamed = tenant.own(database("shop", { identifier: "orders", dbSubnetGroupNameRef: { name: "net" } }));
  const input = [tenant.own(subnets("net")), renamed];

  expect(await plan(tenant, ["-", ...pruneAll(tenant)], input)).toMatchObject({
    code: 2,
    named: { net: { action: "none" }, shop: { action: "create" }, orders: { action: "delete" } },
    renames: [{ from: { name: "orders" }, to: { name: "shop" }, sameName: true, outcome: "replaced" }],
  });
  const { stdout } = await hawser(tenant, ["plan", "-", ...pruneAll(tenant)], { input });
  expect(stdout).toMatch(/RENAMES:\n.*orders is renamed to .*shop\. .* DELETED.* WITHOUT ITS DATA\.\n.*`hawser move`/);
  const { named } = await plan(tenant, ["--delete", "-"], [group]);
  expect(named.net.notes).toEqual([`still referred to by Instance ${tenant.name}/orders (dbSubnetGroupName)`]);

  await tenant.create(renamed);
  await tenant.remove(old);
  expect(externalNameOf(await tenant.ready(renamed))).not.toBe(externalNameOf(old));
});

test("a rename that names the resource waits, and one of an orphaned object takes it over", async () => {
  const tenant = await namespacedTenant();
  const keeping = { managementPolicies: ["Observe", "Create", "Update"] };
  const [held, orphaned] = await tenant.launch(database("held"), database("orphaned", {}, keeping));
  const input = [held, orphaned].map((old) => {
    const { name } = old.metadata;
    return tenant.own(importing(database(`new-${name}`, { identifier: name }), externalNameOf(old)));
  });

  const { named, renames } = await plan(tenant, ["-", ...pruneAll(tenant)], input);
  expect(renames.map(({ outcome }) => outcome)).toEqual(["contested", "taken-over"]);
  expect(named).toMatchObject({
    held: { action: "wait", deletion: { dataLoss: false, loses: "its databases" } },
    "new-held": { action: "refuse", problems: [expect.stringContaining("is held by")] },
    orphaned: { action: "release" },
    "new-orphaned": { externalName: externalNameOf(orphaned), problems: [] },
  });

  await tenant.create(...input);
  await tenant.says(input[0], "Synced", /is held by/);
  await tenant.delete(held);
  await tenant.remove(orphaned);
  expect((await tenant.says(held, "Synced", /waiting to take it over/)).message).toContain(named.held.deletion.reason);
  expect(externalNameOf(await tenant.ready(input[1]))).toBe(externalNameOf(orphaned));
  expect(tenant.accepted("DeleteDBInstance")).toEqual([]);
});

test("a new object with the old one's settings is taken for a rename, and any other is not", async () => {
  const tenant = await namespacedTenant();
  await tenant.launch(database("before"), subnets("net"));
  const input = [database("after"), subnets("other", { subnetIds: ["subnet-0c3", "subnet-0d4"] })];
  const { renames } = await plan(
    tenant,
    ["-", ...pruneAll(tenant)],
    input.map((object) => tenant.own(object)),
  );
  expect(renames).toMatchObject([
    { from: { name: "before" }, to: { name: "after" }, sameName: false, outcome: "replaced" },
  ]);
});
