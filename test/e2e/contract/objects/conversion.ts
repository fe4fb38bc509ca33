import { describe, expect, test } from "vitest";
import { api, instance, restore } from "../support/manifests.ts";
import { clusterTenant, world } from "../support/world.ts";

async function readAs(version: string, { apiVersion, kind, metadata }) {
  const resource = await world.sandbox.resourceOf({ apiVersion: apiVersion.replace(/[^/]+$/, version), kind });
  const listed = await world.client.list<any>(resource, { fieldSelector: `metadata.name=${metadata.name}` });
  return { resource, object: listed[0] };
}

describe.concurrent("conversion", () => {
  test("an old manifest is reconciled, and each version shows blocks in its own way", async () => {
    const tenant = await clusterTenant();
    const cors = { allowOrigins: ["https://shop.example.com"] };
    const manifest = api({
      forProvider: { corsConfiguration: [cors] },
      spec: { initProvider: { corsConfiguration: [] } },
    });
    const [stored] = await tenant.launch({ ...manifest, apiVersion: "apigatewayv2.aws.upbound.io/v1beta1" });
    expect(stored.spec.forProvider.corsConfiguration).toEqual(cors);
    const { object } = await readAs("v1beta1", stored);
    expect(object.spec.forProvider.corsConfiguration).toEqual([cors]);
    expect(object.status.atProvider.corsConfiguration).toMatchObject([cors]);
  });

  test("an Instance written back through each old version is unchanged", async () => {
    const tenant = await clusterTenant();
    await tenant.launch(instance({ forProvider: { dbName: "ledger" } }));
    const [stored] = await tenant.launch(restore({ forProvider: { dbName: "ledger" } }));
    for (const version of ["v1beta1", "v1beta2"]) {
      const { resource, object } = await readAs(version, stored);
      expect(object.spec.forProvider.restoreToPointInTime).toEqual([stored.spec.forProvider.restoreToPointInTime]);
      expect(object.spec.forProvider.name).toBe(version === "v1beta1" ? "ledger" : undefined);
      await world.client.update(resource, object);
      expect(await tenant.get(stored)).toMatchObject({ spec: stored.spec, status: stored.status });
    }
  });

  test("two items where the new version holds one are refused, naming the field", async () => {
    const tenant = await clusterTenant();
    const manifest = tenant.own(api({ forProvider: { corsConfiguration: [{ maxAge: 1 }, { maxAge: 2 }] } }));
    const creating = tenant.create({ ...manifest, apiVersion: "apigatewayv2.aws.upbound.io/v1beta1" });
    await expect(creating).rejects.toThrow(/corsConfiguration/);
  });
});
