import { externalNameOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance } from "../support/manifests.ts";
import { lookAgain } from "../support/observe.ts";
import { namespacedTenant, SCOPES } from "../support/world.ts";

describe.concurrent("the spec", () => {
  test("initProvider lies beneath forProvider on create, and is not enforced afterwards, key by key", async () => {
    const tenant = await namespacedTenant();
    const initProvider = { description: "initial", name: "overruled", tags: { seed: "initial" } };
    const forProvider = { description: undefined, tags: { kept: "spec" } };
    const [object] = await tenant.launch(api({ spec: { initProvider }, forProvider }));
    const { atProvider } = object.status;
    expect(atProvider).toMatchObject({ name: "shop", description: "initial", tags: { seed: "initial", kept: "spec" } });
    expect(object.spec.forProvider).not.toHaveProperty("description");

    await tenant.outside("apigatewayv2", "UpdateApi", { ApiId: externalNameOf(object), Description: "theirs" });
    const Tags = { seed: "theirs", kept: "theirs" };
    await tenant.outside("apigatewayv2", "TagResource", { ResourceArn: atProvider.arn, Tags });
    const { status } = await tenant.ready(await lookAgain(tenant, object));
    expect(status.atProvider).toMatchObject({ description: "theirs", tags: { seed: "theirs", kept: "spec" } });
  });

  test("late initialisation fills absent fields, but no zero value and nothing that AWS changes", async () => {
    const tenant = await namespacedTenant();
    const [{ spec, status }] = await tenant.launch(instance());
    const { port, maintenanceWindow, storageType } = status.atProvider;
    expect([port, maintenanceWindow, storageType]).not.toContain(undefined);
    expect(spec.forProvider).toMatchObject({ port, maintenanceWindow, storageType, engineVersion: "8.0" });
    for (const field of ["multiAz", "availabilityZone"]) {
      expect(status.atProvider).toHaveProperty(field);
      expect(spec.forProvider).not.toHaveProperty(field);
    }
  });

  test("late initialisation does not enter a block that is present", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const CorsConfiguration = {
      AllowOrigins: ["https://shop.example.com"],
      AllowHeaders: ["content-type"],
      MaxAge: 60,
    };
    await tenant.outside("apigatewayv2", "UpdateApi", { ApiId: externalNameOf(object), CorsConfiguration });
    const { spec, status } = await lookAgain(tenant, object);
    expect(status.atProvider.corsConfiguration.maxAge).toBe(60);
    expect(spec.forProvider.corsConfiguration).toEqual(api().spec.forProvider.corsConfiguration);
  });

  test.for(SCOPES)("a $scope object gets Crossplane's three tags, in its spec and in AWS", async ({ open }) => {
    const tenant = await open();
    const [{ apiVersion, metadata, spec, status }] = await tenant.launch(api({ forProvider: { tags: { team: "a" } } }));
    const tags = {
      team: "a",
      "crossplane-kind": `api.${apiVersion.split("/")[0]}`,
      "crossplane-name": metadata.name,
      "crossplane-providerconfig": tenant.name,
    };
    expect([spec.forProvider.tags, status.atProvider.tags]).toEqual([tags, tags]);
  });
});
