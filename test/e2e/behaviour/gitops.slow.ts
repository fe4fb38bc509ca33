/** What docs/day-2.md says happens under a tool that applies on the server's side. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { conditionOf } from "@hawser/runtime";
import { exampleOf, type Tenant } from "@hawser/testkit";
import { evaluate } from "@marcbachmann/cel-js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { hawser } from "../../cli/operator.ts";
import { passwordInAws } from "../../ownership/support/passwords.ts";
import { applyReferenceReader, installForeignKind } from "../contract/support/foreign-kinds.ts";
import { instance, subnetGroup } from "../contract/support/manifests.ts";
import { eventOf, lookAgain } from "../contract/support/observe.ts";
import { namespacedTenant, useWorld, world } from "../contract/support/world.ts";

useWorld({ families: ["rds", "config"] }, () =>
  Promise.all([applyReferenceReader(), installForeignKind("secretsmanager", "Secret")]),
);

const snippets = [...readFileSync(join(projectRoot(), "docs/day-2.md"), "utf8").matchAll(/```yaml\n(.*?)```/gs)].map(
  ([, text]) => parse(text!),
);

async function sync(tenant: Tenant, manifest, force = true) {
  const object = tenant.own(manifest);
  return world.client.apply<any>(await world.resourceOf(object), object, { fieldManager: "sync", force });
}

async function synced(tenant: Tenant, manifest) {
  return lookAgain(tenant, await tenant.ready(await sync(tenant, manifest)));
}

describe.concurrent("under server-side apply", () => {
  test("a sync of the same files changes nothing, whatever the provider filled in", async () => {
    const tenant = await namespacedTenant();
    const manifest = instance({ forProvider: { dbSubnetGroupNameRef: { name: "private" }, tags: { team: "shop" } } });
    await synced(tenant, subnetGroup({ name: "private" }));
    const before = await synced(tenant, manifest);
    expect(before.spec.forProvider).toMatchObject({ dbSubnetGroupName: "private", storageType: "gp3" });
    expect((await sync(tenant, manifest)).metadata.resourceVersion).toBe(before.metadata.resourceVersion);
  });

  test("Flux's health check fails on an edit that AWS refuses, which Ready alone does not show", async () => {
    const [{ current }] = snippets.find((each) => each.healthCheckExprs).healthCheckExprs;
    const tenant = await namespacedTenant();
    expect(evaluate(current, await synced(tenant, instance()))).toBe(true);
    const edited = await sync(tenant, instance({ forProvider: { storageEncrypted: true } }));
    expect(evaluate(current, edited)).toBe(false);
    await tenant.says(edited, "Synced", /storageEncrypted cannot be changed/);
    const refused = await tenant.get(edited);
    expect([conditionOf(refused, "Ready")?.status, evaluate(current, refused)]).toEqual(["True", false]);
  });

  test("a field that was filled in takes force, and a list of ids is merged", async () => {
    const tenant = await namespacedTenant();
    const { spec } = await synced(tenant, instance());
    const [filledIn] = spec.forProvider.vpcSecurityGroupIds;
    const manifest = instance({ forProvider: { storageType: "gp2", vpcSecurityGroupIds: ["sg-0123456789abcdef0"] } });
    const { stdout } = await hawser(tenant, ["plan", "--cluster", "-o", "json", "-"], {
      input: [tenant.own(manifest)],
    });
    const planned = JSON.parse(stdout).objects[0].changes.find(({ path }) => path === "vpcSecurityGroupIds");
    await expect(sync(tenant, manifest, false)).rejects.toThrow('conflict with "hawser"');
    const { storageType, vpcSecurityGroupIds } = (await sync(tenant, manifest)).spec.forProvider;
    expect([storageType, vpcSecurityGroupIds.toSorted()]).toEqual(["gp2", [filledIn, "sg-0123456789abcdef0"].sort()]);
    expect(planned.to, "what the plan said").toEqual(vpcSecurityGroupIds.toSorted());
  });

  test("a reverted field stays in AWS and comes back, unless LateInitialize is left out", async () => {
    const tenant = await namespacedTenant();
    await synced(tenant, instance({ forProvider: { maintenanceWindow: "sun:03:00-sun:04:00" } }));
    const reverted = await synced(tenant, instance());
    await eventOf(tenant, reverted, "EditHadNoEffect");
    expect(reverted.spec.forProvider.maintenanceWindow).toBe("sun:03:00-sun:04:00");

    const plain = subnetGroup({
      forProvider: { description: undefined },
      spec: snippets.find((each) => each.managementPolicies),
    });
    expect(Object.keys((await synced(tenant, plain)).spec.forProvider).sort()).toEqual(["region", "subnetIds", "tags"]);
  });

  test("a reverted field that is cleared stays cleared, though RDS shows its old value for a while", async () => {
    const tenant = await namespacedTenant();
    const object = await synced(tenant, instance({ forProvider: { copyTagsToSnapshot: true } }));
    world.aws.setTiming({ staleReads: Infinity }, tenant.account);
    const stale = await synced(tenant, instance());
    expect([stale.status.atProvider.copyTagsToSnapshot, stale.spec.forProvider.copyTagsToSnapshot]).toEqual([
      true,
      undefined,
    ]);

    world.aws.setTiming({ staleReads: 0 }, tenant.account);
    expect((await lookAgain(tenant, object)).status.atProvider.copyTagsToSnapshot).toBe(false);
    expect(tenant.accepted("ModifyDBInstance").map(({ input }) => input)).toMatchObject([
      { CopyTagsToSnapshot: false },
    ]);
  });

  test("a reference inside a list is resolved again after each sync, with no write to AWS", async () => {
    const tenant = await namespacedTenant();
    const { subject } = exampleOf("rds/Proxy");
    const [{ secretArn: arn }] = subject.spec.forProvider.auth;
    const [apiVersion, metadata] = ["secretsmanager.aws.m.upbound.io/v1beta1", { name: "app", namespace: tenant.name }];
    await tenant.create({ apiVersion, kind: "Secret", metadata, status: { atProvider: { arn } } });
    const forProvider = { ...subject.spec.forProvider, auth: [{ secretArnRef: { name: "app" } }] };
    const manifest = { ...subject, spec: { forProvider } };
    await synced(tenant, manifest);
    const writes = tenant.writes.length;
    expect((await sync(tenant, manifest)).spec.forProvider.auth[0].secretArn).toBeUndefined();
    expect((await synced(tenant, manifest)).spec.forProvider.auth[0].secretArn).toBe(arn);
    expect(tenant.writes.slice(writes)).toEqual([]);
  });

  test("the restore makes a second database that takes the same password", async () => {
    const tenant = await namespacedTenant();
    await synced(tenant, subnetGroup({ name: "orders" }));
    await synced(tenant, instance());
    const restored = await synced(
      tenant,
      snippets.find((each) => each.kind === "Instance"),
    );
    expect(restored.status.atProvider).toMatchObject({ identifier: "orders-restored", dbSubnetGroupName: "orders" });
    expect(await tenant.secret("orders-restored-connection")).toMatchObject({ password: passwordInAws(tenant) });
  });
});
