import { effects } from "@hawser/sandbox";
import { type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, configOf, instance, roleIn, secretOf } from "../support/manifests.ts";
import { clusterTenant, namespacedTenant, world } from "../support/world.ts";

const namespaceOf = ({ name }: Tenant) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

async function usageIsHeldBack({ name }: Tenant) {
  const usages = await world.sandbox.resourceOf({
    apiVersion: "aws.m.upbound.io/v1beta1",
    kind: "ProviderConfigUsage",
  });
  await until("the usage to be deleted, and held by its finalizer", async () => {
    const [usage] = await world.client.list(usages, { namespace: name });
    return usage?.metadata.deletionTimestamp;
  });
}

describe.concurrent("deleting a namespace", () => {
  test("deletes its resources and finishes, though no usage or password can be made in it", async () => {
    const [tenant, platform] = [await namespacedTenant(), await clusterTenant()];
    const config = { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig" };
    await tenant.create({ ...config, metadata: { name: platform.name }, spec: platform.configSpec });
    const database = tenant.own(instance());
    database.spec.providerConfigRef = { kind: config.kind, name: platform.name };
    await tenant.ready(await tenant.create(database));
    world.aws.setTiming({ instanceDeleting: Infinity }, platform.account);

    await tenant.delete(namespaceOf(tenant));
    await tenant.says(database, "Ready", /AWS to finish deleting/);
    await tenant.gone(secretOf(tenant, "orders-password"));
    await usageIsHeldBack(tenant);
    world.aws.setTiming({ instanceDeleting: 0 }, platform.account);
    await tenant.gone(namespaceOf(tenant));
    expect(platform.inventory()).toEqual([]);
  });

  test("keeps its own ProviderConfig until the objects that need it are gone", async () => {
    // Without an endpoint of its own, the config follows the provider's AWS_ENDPOINT_URL to the stand-in.
    const tenant = await namespacedTenant((account) => ({
      credentials: { source: "IRSA" },
      assumeRoleChain: [roleIn(account, "tenant")],
      endpoint: undefined,
    }));
    const [database] = await tenant.launch(instance());
    await tenant.when(configOf(tenant), "to be in use", (config) => config.status?.users === 1);
    world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);

    await tenant.delete(namespaceOf(tenant));
    await usageIsHeldBack(tenant);
    await tenant.says(configOf(tenant), "Terminating", /InUse/);
    const seen = tenant.calls.length;
    await until("the deletion to be followed further", () => tenant.calls.length >= seen + 4);
    world.aws.setTiming({ instanceDeleting: 0 }, tenant.account);
    await tenant.gone(database);
    await tenant.gone(configOf(tenant));
    expect(tenant.inventory()).toEqual([]);
  });

  test("names credentials that went with it, and keeps the finalizer", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.when(configOf(tenant), "to be in use", (config) => config.status?.users === 1);
    // Kubernetes deletes the kinds in no fixed order, so the object must not win the race.
    const effect = effects.error("AccessDeniedException", 403);
    world.aws.inject({ account: tenant.account, operation: "DeleteApi", times: Infinity, effect });

    await tenant.delete(namespaceOf(tenant));
    await tenant.says(object, "Synced", new RegExp(`Secret ${tenant.name}/aws does not exist`));
    await tenant.says(object, "Ready", /Deleting/);
    expect(tenant.inventory()).toHaveLength(1);
  });
});
