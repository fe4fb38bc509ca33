import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf, recordOf, Tenant } from "@hawser/testkit";
import { expect, test } from "vitest";
import { world } from "../../e2e/contract/support/world.ts";
import { hawser, manifest } from "../operator.ts";

const backend = {
  integrationType: "HTTP_PROXY",
  integrationMethod: "ANY",
  integrationUri: "https://orders.example.com/",
};
const api = (name: string) => manifest("apigatewayv2/v1beta2/API", name, { name, protocolType: "HTTP" });
const integration = manifest("apigatewayv2/v1beta2/Integration", "orders", { apiIdRef: { name: "shop" }, ...backend });

async function leakIntegration(tenant: Tenant, ApiId: string): Promise<string> {
  const input = { IntegrationType: "HTTP_PROXY", IntegrationMethod: "ANY", IntegrationUri: backend.integrationUri };
  return (await tenant.outside("apigatewayv2", "CreateIntegration", { ApiId, PayloadFormatVersion: "1.0", ...input }))
    .IntegrationId;
}

async function orphans(tenant: Tenant, ...args: string[]) {
  const { code, stdout, stderr } = await hawser(tenant, [
    "orphans",
    "-o",
    "json",
    "--detailed-exitcode",
    "--region",
    "us-east-1",
    ...args,
  ]);
  return { code, stderr, ...JSON.parse(stdout) };
}

test.concurrent("orphans finds leaked integrations and revisions, and nothing of anyone else's", async () => {
  const tenant = await Tenant.open(world);
  const containers = [{ name: "web", image: "web:1", memory: 128 }];
  const task = manifest("ecs/v1beta2/TaskDefinition", "web", {
    family: "web",
    containerDefinitions: JSON.stringify(containers),
  });
  const [shop] = await tenant.launch(api("shop"), integration, task);
  expect(await orphans(tenant)).toMatchObject({ code: 0, orphans: [], undecided: [], unchecked: [] });

  const ApiId = externalNameOf(shop);
  const leaked = await leakIntegration(tenant, ApiId);
  const { RouteId } = await tenant.outside("apigatewayv2", "CreateRoute", {
    ApiId,
    RouteKey: "GET /",
    Target: `integrations/${leaked}`,
  });
  for (const family of ["web", "theirs"])
    await tenant.outside("ecs", "RegisterTaskDefinition", { family, containerDefinitions: containers });
  const theirs = await tenant.outside("apigatewayv2", "CreateApi", { Name: "theirs", ProtocolType: "HTTP" });
  await leakIntegration(tenant, theirs.ApiId);
  const tags = [
    { key: "crossplane-kind", value: "cluster.ecs.aws.crossplane.io" },
    { key: "crossplane-name", value: "old" },
  ];
  await tenant.outside("ecs", "CreateCluster", { clusterName: "old", tags });

  expect(await orphans(tenant)).toMatchObject({
    code: 2,
    orphans: [
      { kind: "Integration", id: leaked, reason: `under API ${shop.metadata.name}`, usedBy: 'route "GET /"' },
      { kind: "Route", id: RouteId },
      { kind: "Cluster", id: "old", reason: expect.stringContaining("cluster.ecs.aws.crossplane.io old") },
      {
        kind: "TaskDefinition",
        id: expect.stringMatching(/web:2$/),
        reason: expect.stringContaining("another revision"),
      },
    ],
  });
  const text = await hawser(tenant, ["orphans", "apigatewayv2", "--kind", "Integration"]);
  expect(text).toMatchObject({ code: 0, stdout: expect.stringContaining(`! apigatewayv2 Integration ${leaked}`) });
});

test.concurrent("a resource whose create is unfinished is no orphan", async () => {
  const tenant = await Tenant.open(world);
  const [shop] = await tenant.launch(api("shop"));
  // The create lands, its answer is lost, and the object is paused before the provider can look for it.
  const waiting = tenant.own(integration);
  const pause = async () => {
    await tenant.annotate(waiting, { [ANNOTATIONS.paused]: "true" });
    return "drop" as const;
  };
  world.aws.inject({
    account: tenant.account,
    operation: "CreateIntegration",
    effect: effects.callback("after", pause),
  });
  await tenant.create(waiting);
  await tenant.says(waiting, "Synced", /ReconcilePaused/);
  expect(recordOf(await tenant.get(waiting)).id).toBeUndefined();
  expect(tenant.inventory(waiting)).toHaveLength(1);
  expect(await orphans(tenant, "apigatewayv2")).toMatchObject({ code: 0, orphans: [], undecided: [] });

  // Another provider's create leaves no token, so there is no telling.
  const annotations = { [ANNOTATIONS.paused]: "true", [ANNOTATIONS.createPending]: new Date().toISOString() };
  const theirs = tenant.own({ ...integration, metadata: { name: "theirs", annotations } });
  theirs.spec.forProvider.apiId = externalNameOf(shop);
  await tenant.create(theirs);
  const id = await leakIntegration(tenant, externalNameOf(shop));
  expect(await orphans(tenant, "apigatewayv2")).toMatchObject({ code: 0, orphans: [], undecided: [{ id }] });
});

/** Resolves to the kubeconfig of a user with no other rights. */
async function userWhoLists({ name }: Tenant, apiGroups: string[], resources: string[]) {
  const [rbac, metadata] = ["rbac.authorization.k8s.io", { name }];
  await world.sandbox.apply<any>([
    { apiVersion: `${rbac}/v1`, kind: "ClusterRole", metadata, rules: [{ apiGroups, resources, verbs: ["list"] }] },
    {
      ...{ apiVersion: `${rbac}/v1`, kind: "ClusterRoleBinding", metadata },
      roleRef: { apiGroup: rbac, kind: "ClusterRole", name },
      subjects: [{ apiGroup: rbac, kind: "User", name }],
    },
  ]);
  return world.sandbox.controlPlane.kubeconfigFor(name);
}

test.concurrent(
  "orphans says which kinds the cluster or AWS would not list, and calls none of them orphans",
  async () => {
    const tenant = await Tenant.open(world);
    await tenant.launch(api("shop"), integration);
    const kubeconfig = await userWhoLists(tenant, ["*"], ["apis", "routes", "vpclinks"]);
    const effect = effects.error("AccessDeniedException", 403);
    world.aws.inject({ account: tenant.account, operation: "GetVpcLinks", effect, times: Infinity });

    const report = await orphans(tenant, "--kind", "Integration,Route,VPCLink", "--kubeconfig", kubeconfig);
    expect(report).toMatchObject({ code: 1, orphans: [] });
    expect(report.unchecked).toMatchObject([
      { kind: "VPCLink", region: "us-east-1", message: expect.stringContaining("AccessDenied") },
      { kind: "Integration", message: expect.stringContaining("forbidden") },
    ]);
    expect(report.stderr).toMatch(/error: the list is incomplete: 2 kinds/);
  },
);

test.concurrent("orphans skips a family that is not installed, to which nobody has rights", async () => {
  const tenant = await Tenant.open(world);
  const kubeconfig = await userWhoLists(tenant, ["mq.aws.upbound.io", "mq.aws.m.upbound.io"], ["*"]);
  const report = await orphans(tenant, "mq", "sqs", "--kubeconfig", kubeconfig);
  expect(report).toMatchObject({ code: 0, unchecked: [], stderr: expect.stringContaining("skipped in sqs") });
});
