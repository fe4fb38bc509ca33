import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { effects } from "@hawser/sandbox";
import { externalNameOf, Tenant } from "@hawser/testkit";
import { expect, test } from "vitest";
import { world } from "../../e2e/contract/support/world.ts";
import { fromYaml, hawser } from "../operator.ts";

const namesOf = (objects: any[]) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`);

async function makeApi(tenant: Tenant, input: object): Promise<string> {
  return (await tenant.outside("apigatewayv2", "CreateApi", { ProtocolType: "HTTP", ...input })).ApiId;
}

test.concurrent("import links what it finds, filters it, and leaves out what AWS owns", async () => {
  const tenant = await Tenant.open(world);
  const ApiId = await makeApi(tenant, { Name: "Shop", Tags: { team: "shop" } });
  const call = (operation: string, input: object) => tenant.outside("apigatewayv2", operation, { ApiId, ...input });
  const { IntegrationId } = await call("CreateIntegration", {
    ...{ IntegrationType: "HTTP_PROXY", IntegrationMethod: "ANY", PayloadFormatVersion: "1.0" },
    IntegrationUri: "https://orders.example.com/",
    Description: `orders [hawser:${"0".repeat(32)}]`,
  });
  const { RouteId } = await call("CreateRoute", { RouteKey: "GET /orders", Target: `integrations/${IntegrationId}` });
  await call("CreateStage", { StageName: "$default", AutoDeploy: true });
  await makeApi(tenant, { Name: "quick", Target: "https://quick.example.com/" });

  const all = await hawser(tenant, ["import", "apigatewayv2"]);
  expect(all).toMatchObject({ code: 0, stderr: "" });
  const objects = fromYaml(all.stdout);
  expect(namesOf(objects).sort()).toEqual([
    "API quick",
    "API shop",
    "Integration shop-orders",
    "Route shop-get-orders",
    "Stage shop-default",
  ]);
  expect(all.stdout).not.toContain("hawser");
  expect(objects.find(({ kind }) => kind === "Route")).toEqual({
    apiVersion: "apigatewayv2.aws.upbound.io/v1beta1",
    kind: "Route",
    metadata: { name: "shop-get-orders", annotations: { "crossplane.io/external-name": RouteId } },
    spec: {
      managementPolicies: ["Observe"],
      forProvider: {
        region: "us-east-1",
        apiIdRef: { name: "shop" },
        routeKey: "GET /orders",
        targetRef: { name: "shop-orders" },
      },
    },
  });

  const some = await hawser(
    tenant,
    "import apigatewayv2 --kind route,API --tag team=shop --manage -n shop -o json".split(" "),
  );
  const { items } = JSON.parse(some.stdout);
  expect(namesOf(items)).toEqual(["API shop", "Route shop-get-orders"]);
  expect(items[1]).toMatchObject({
    apiVersion: "apigatewayv2.aws.m.upbound.io/v1beta1",
    metadata: { namespace: "shop" },
    spec: { managementPolicies: ["*"], forProvider: { target: `integrations/${IntegrationId}` } },
  });
});

test.concurrent("text from AWS stays text, and any names become valid and unique ones", async () => {
  const tenant = await Tenant.open(world);
  const Tags = { on: "no", "0o17": "1:30", date: "2024-01-01", "<<": "~" };
  const Description = "a: b\n---\nkind: Secret # \u001b[2J\u009b\u0085\u202e end";
  for (const Name of ["twin", "Twin", "日本語", "x".repeat(128)]) await makeApi(tenant, { Name, Description, Tags });

  const { stdout } = await hawser(tenant, ["import", "apigatewayv2", "--manage"]);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  const objects = fromYaml(stdout);
  expect(new Set(namesOf(objects)).size).toBe(4);
  for (const { metadata, spec } of objects) {
    expect(metadata.name).toMatch(/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/);
    expect(spec.forProvider).toMatchObject({ description: Description, tags: Tags });
  }

  const plan = await hawser(tenant, ["plan", "-"], { input: stdout.replace("a: b", "edited") });
  expect(plan.stderr).toBe("");
  expect(plan.stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(plan.stdout).toContain("Plan: 0 to create, 1 to update, 3 unchanged.");
});

test.concurrent("import reads every page, waits out throttling, and reports what it was denied", async () => {
  const tenant = await Tenant.open(world);
  const { account } = tenant;
  for (let n = 0; n < 101; n++) {
    await tenant.outside("rds", "CreateDBSubnetGroup", {
      DBSubnetGroupName: `g${n}`,
      DBSubnetGroupDescription: "d",
      SubnetIds: ["subnet-1", "subnet-2"],
    });
  }
  world.aws.inject({ account, operation: "DescribeDBSubnetGroups", effect: effects.throttling(), times: 4 });
  world.aws.inject({
    account,
    operation: "DescribeDBProxies",
    effect: effects.error("AccessDenied", 403),
    times: Infinity,
  });
  const { code, stdout, stderr } = await hawser(tenant, ["import", "rds"]);
  expect(fromYaml(stdout)).toHaveLength(101);
  expect(code).toBe(1);
  expect(stderr).toMatch(/cannot read Proxy: DescribeDBProxies: AccessDenied/);
  expect(stderr).toMatch(/cannot read ProxyTarget: it is found through Proxy/);
  expect(stderr).toMatch(/error: the output is incomplete: 4 kinds/);
});

test.concurrent("credentials, region and endpoint are found as the AWS CLI finds them", async ({ onTestFinished }) => {
  const [tenant, other] = [await Tenant.open(world), await Tenant.open(world)];
  await tenant.outside("ecs", "CreateCluster", { clusterName: "by-keys" }, "eu-west-1");
  await other.outside("ecs", "CreateCluster", { clusterName: "by-profile" }, "eu-west-1");
  const { endpoint } = world.aws;
  const folder = mkdtempSync(join(tmpdir(), "hawser-profile-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const AWS_CONFIG_FILE = join(folder, "config");
  writeFileSync(AWS_CONFIG_FILE, `${other.ini.replace("default", "profile ops")}region = eu-west-1\n`);
  const found = async (args: string[], env: object) => {
    const result = await hawser(tenant, ["import", "ecs", ...args], {
      env: { AWS_CONFIG_FILE, AWS_REGION: "", ...env },
    });
    return result.stderr || fromYaml(result.stdout).map(externalNameOf).join();
  };
  // Were a setting ignored, the call would go to the sandbox's API server, which is no AWS.
  const AWS_ENDPOINT_URL = world.sandbox.controlPlane.url;
  const perService = { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_ECS: endpoint, AWS_ENDPOINT_URL_STS: endpoint };

  expect(await found(["--profile", "ops"], {})).toBe("by-profile");
  expect(await found([], { AWS_PROFILE: "ops", AWS_ACCESS_KEY_ID: "", AWS_SECRET_ACCESS_KEY: "" })).toBe("by-profile");
  expect(await found([], { AWS_PROFILE: "ops", ...perService })).toBe("by-keys");
  expect(await found(["--endpoint-url", endpoint], { AWS_DEFAULT_REGION: "eu-west-1", AWS_ENDPOINT_URL })).toBe(
    "by-keys",
  );
  expect(await found([], {})).toMatch(/^error: no region/);
  expect(await found(["--profile", "opps"], {})).toMatch(/^error: the AWS profile "opps"/);
  expect(await found(["--region", "us-east-1"], { AWS_ACCESS_KEY_ID: "" })).toMatch(/^error: no AWS credentials/);
});
