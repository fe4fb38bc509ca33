import { ANNOTATIONS } from "@hawser/runtime";
import { defaultAccount } from "@hawser/sandbox";
import { externalNameOf, type Tenant } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, configOf, subnetGroup } from "../support/manifests.ts";
import { eventOf, expectCalm, lookAgain } from "../support/observe.ts";
import { clusterTenant, namespacedTenant, SCOPES, world } from "../support/world.ts";

const usageOf = ({ metadata: { uid, namespace } }) => ({
  apiVersion: namespace ? "aws.m.upbound.io/v1beta1" : "aws.upbound.io/v1beta1",
  kind: "ProviderConfigUsage",
  metadata: { name: uid, namespace },
});

async function sharedConfigFor(tenant: Tenant) {
  const type = { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig" };
  return tenant.create({ ...type, metadata: { name: tenant.name }, spec: tenant.configSpec });
}

describe.concurrent("configs", () => {
  test.for([
    { title: "a cluster-scoped ProviderConfig", open: clusterTenant, shared: false },
    { title: "a namespaced ProviderConfig", open: namespacedTenant, shared: false },
    { title: "a ClusterProviderConfig", open: namespacedTenant, shared: true },
  ])("$title counts its users, and outlives its deletion until they are gone", async ({ open, shared }) => {
    const tenant = await open();
    const config = shared ? await sharedConfigFor(tenant) : configOf(tenant);
    const manifest = tenant.own(api());
    if (shared) manifest.spec.providerConfigRef.kind = config.kind;
    const object = await tenant.ready(await tenant.create(manifest));

    expect(await tenant.get(usageOf(object))).toMatchObject({
      metadata: {
        labels: {
          "crossplane.io/provider-config": tenant.name,
          ...(tenant.namespaced && { "crossplane.io/provider-config-kind": config.kind }),
        },
        ownerReferences: [{ uid: object.metadata.uid, controller: true }],
      },
      providerConfigRef: manifest.spec.providerConfigRef,
      resourceRef: { apiVersion: object.apiVersion, kind: "API", name: object.metadata.name },
    });
    const counted = await tenant.when(config, "to count its user", ({ status }) => status?.users === 1);
    expect(counted.metadata.finalizers).toEqual(["in-use.crossplane.io"]);

    await tenant.delete(config);
    await tenant.says(config, "Terminating", /InUse/);
    await eventOf(tenant, config, "UsageAccounting");
    await tenant.remove(object);
    await tenant.gone(config);
    expect(tenant.inventory()).toEqual([]);
  });

  test("a usage follows its object to another config", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.when(configOf(tenant), "to count its user", ({ status }) => status?.users === 1);
    const shared = await sharedConfigFor(tenant);
    await tenant.patch(object, { spec: { providerConfigRef: { kind: shared.kind } } });
    await tenant.when(shared, "to count its user", ({ status }) => status?.users === 1);
    await tenant.remove(configOf(tenant));
  });

  test.for(SCOPES)("a $scope object that names no config uses the default one", async ({ open }) => {
    const tenant = await open();
    const manifest = tenant.own(api());
    delete manifest.spec.providerConfigRef;
    const object = await tenant.ready(await tenant.create(manifest));
    expect(world.aws.inventory({ account: defaultAccount }).map(({ id }) => id)).toContain(externalNameOf(object));
  });

  test("a config switched to another account refuses to create again or to let go, until it is put back", async () => {
    const [tenant, other] = [await namespacedTenant(), await namespacedTenant()];
    const [object] = await tenant.launch(api());
    await tenant.setSecret("aws", { ini: other.ini });
    const refusal = new RegExp(`in account ${tenant.account}, but .* account ${other.account}.*${ANNOTATIONS.record}`);
    await tenant.says(object, "Synced", refusal);
    await expectCalm(tenant, object);
    await tenant.delete(object);
    await lookAgain(tenant, object);
    expect(other.writes).toEqual([]);

    await tenant.setSecret("aws", { ini: tenant.ini });
    await tenant.gone(object);
    expect(tenant.inventory()).toEqual([]);
  });

  test("a config switched to another account leaves a namesake in the other account alone", async () => {
    const [tenant, other] = [await namespacedTenant(), await namespacedTenant()];
    const [object] = await tenant.launch(subnetGroup({ forProvider: { description: "ours" } }));
    await other.launch(subnetGroup({ forProvider: { description: "theirs" } }));
    const before = other.writes.length;
    await tenant.setSecret("aws", { ini: other.ini });
    await tenant.when(object, "to use the new keys", ({ status }) => {
      return other.writes.length > before || JSON.stringify(status.conditions).includes(`account ${other.account}`);
    });
    expect(other.writes.slice(before)).toEqual([]);
  });
});
