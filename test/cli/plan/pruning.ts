import { TENANT_LABEL, until } from "@hawser/testkit";
import { expect, test } from "vitest";
import { clusterTenant, namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { hawser } from "../operator.ts";
import { controlledBy, PLATFORM, plan, pruneAll, subnets, withMetadata } from "./support.ts";

const FLUX = { "kustomize.toolkit.fluxcd.io/name": "apps" };
const NO_FLUX_PRUNE = { "kustomize.toolkit.fluxcd.io/prune": "disabled" };
const NO_ARGO_PRUNE = { "argocd.argoproj.io/sync-options": "Validate=false, Prune=false" };
const actionsIn = ({ objects }) => Object.fromEntries(objects.map(({ name, action }) => [name, action]));

test("pruning heeds the marks of the tool that owns an object, and no others", async () => {
  const tenant = await namespacedTenant();
  const tracked = (name: string) => ({
    "argocd.argoproj.io/tracking-id": `${tenant.name}:rds.aws.m.upbound.io/SubnetGroup:${tenant.name}/${name}`,
  });
  const marks = {
    stays: {},
    flux: { labels: FLUX },
    "flux-kept": { labels: FLUX, annotations: NO_FLUX_PRUNE },
    "flux-misled": { labels: FLUX, annotations: NO_ARGO_PRUNE },
    argo: { annotations: tracked("argo") },
    "argo-kept": { annotations: { ...tracked("argo-kept"), ...NO_ARGO_PRUNE } },
    "argo-copy": { annotations: tracked("argo"), labels: { tier: "other" } },
    "helm-kept": { annotations: { "meta.helm.sh/release-name": "apps", "helm.sh/resource-policy": "keep" } },
  };
  await tenant.launch(...Object.entries(marks).map(([name, metadata]) => withMetadata(subnets(name), metadata)));

  const selector = `${TENANT_LABEL} in (${tenant.name}),tier!=other`;
  const pruned = await plan(tenant, ["-", "--prune", "-l", selector], [tenant.own(subnets("stays"))]);
  expect(actionsIn(pruned)).toEqual({
    ...{ stays: "none", "flux-kept": "none", "argo-kept": "none", "helm-kept": "none" },
    ...{ flux: "delete", "flux-misled": "delete", argo: "delete" },
  });
  expect(pruned.named["flux-kept"].notes).toEqual([
    "not pruned, since it has kustomize.toolkit.fluxcd.io/prune: disabled",
  ]);
  const byApp = await plan(tenant, ["-", "--prune", "--argocd-app", tenant.name], "");
  expect(actionsIn(byApp)).toEqual({ argo: "delete", "argo-kept": "none" });
  expect(byApp.warnings).toEqual([expect.stringContaining("the files hold no object")]);
});

test("a composed object is not pruned for its labels, but goes with its claim", async () => {
  const tenant = await clusterTenant();
  const labels = { [TENANT_LABEL]: tenant.name };
  const claim = { apiVersion: PLATFORM, kind: "Legacy", metadata: { name: "db", namespace: tenant.name, labels } };
  const claimRef = { apiVersion: PLATFORM, kind: "Legacy", name: "db", namespace: tenant.name };
  const metadata = { name: `db-${tenant.name}`, labels };
  const composite = await tenant.create(claim, { apiVersion: PLATFORM, kind: "XLegacy", metadata, spec: { claimRef } });
  await tenant.launch(withMetadata(subnets("composed"), controlledBy(composite)));

  expect(await plan(tenant, ["-", ...pruneAll(tenant)], [claim])).toMatchObject({ code: 0, objects: [] });
  const gone = {
    code: 2,
    objects: [{ action: "delete", deletion: { cause: "owner", via: `Legacy ${tenant.name}/db` } }],
  };
  expect(await plan(tenant, pruneAll(tenant))).toMatchObject(gone);
  expect(await plan(tenant, ["--delete", "-"], [claim])).toMatchObject(gone);
  expect(await plan(tenant, ["-n", tenant.name, "--delete", "legacy/db"])).toMatchObject(gone);
  await tenant.delete(composite);
  await until("the group to be deleted", () => tenant.inventory().length === 0);
});

test("a pruned Namespace takes all that is in it, whatever is marked or among the files", async () => {
  const tenant = await clusterTenant();
  const name = `${tenant.name}-doomed`;
  const namespace = {
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name, labels: { [TENANT_LABEL]: tenant.name } },
  };
  const config = { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig", metadata: { name } };
  const group = withMetadata(subnets("inside"), { namespace: name, labels: FLUX, annotations: NO_FLUX_PRUNE });
  group.apiVersion = "rds.aws.m.upbound.io/v1beta1";
  group.spec.providerConfigRef = { kind: config.kind, name };
  await tenant.create(namespace, { ...config, spec: tenant.configSpec }, group);
  await tenant.ready(group);

  expect(await plan(tenant, ["-", ...pruneAll(tenant)], [namespace, group])).toMatchObject({ code: 0 });
  const objects = [{ name: "inside", action: "delete", deletion: { cause: "namespace", via: `Namespace ${name}` } }];
  expect(await plan(tenant, ["-", ...pruneAll(tenant)], [group])).toMatchObject({ code: 2, objects });
  expect(await plan(tenant, ["--delete", `ns/${name}`])).toMatchObject({ code: 2, objects });
  expect((await plan(tenant, ["--delete", `ns/${name}s`])).warnings).toEqual([
    expect.stringContaining("was not found"),
  ]);
  await world.client.delete(await world.sandbox.resourceOf(namespace), { name });
  await until("the group to be deleted", () => tenant.inventory().length === 0);
});

test("a user who may read one namespace is told that the list is incomplete, or plans within it", async () => {
  const tenant = await namespacedTenant();
  await tenant.launch(subnets("mine"));
  const rbac = "rbac.authorization.k8s.io";
  const metadata = { name: tenant.name, namespace: tenant.name };
  const apiGroups = ["", "rds.", "ecs.", "mq.", "apigatewayv2."].map((family) => `${family}aws.m.upbound.io`);
  await world.sandbox.apply<any>([
    {
      apiVersion: `${rbac}/v1`,
      kind: "Role",
      metadata,
      rules: [{ apiGroups, resources: ["*"], verbs: ["get", "list"] }],
    },
    {
      ...{ apiVersion: `${rbac}/v1`, kind: "RoleBinding", metadata },
      roleRef: { apiGroup: rbac, kind: "Role", name: tenant.name },
      subjects: [{ apiGroup: rbac, kind: "User", name: tenant.name }],
    },
  ]);
  const user = ["--kubeconfig", await world.sandbox.controlPlane.kubeconfigFor(tenant.name), "-n", tenant.name];

  const everywhere = await plan(tenant, [...pruneAll(tenant), ...user]);
  expect(everywhere).toMatchObject({ code: 1, objects: [] });
  expect(everywhere.stderr).toMatch(/you may not read .*--within[^]*error: the list of deletions may be incomplete/);
  const deleted = { code: 2, objects: [{ name: "mine", action: "delete" }] };
  expect(await plan(tenant, [...pruneAll(tenant), ...user, "--within", tenant.name])).toMatchObject(deleted);
  expect(await plan(tenant, [...user, "--delete", "subnetgroup/mine"])).toMatchObject(deleted);
});

test.for([
  [["--prune"], "--prune needs --selector"],
  [["-", "--selector", "a=b"], "they need --prune"],
  [["--prune", "--selector", " "], "It is empty"],
  [["--prune", "--selector", "a in b"], "--selector a in b is not a label selector"],
  [["no/such/folder", "--prune", "--selector", "a=b"], "no such file or directory"],
  [["--delete", "instance/nobody"], "no such managed resource"],
  [["-", "--delete", "-"], "not both"],
  [[], "missing required argument"],
] as [string[], string][])("plan %j is an error", async ([args, message]) => {
  const { code, stdout, stderr } = await hawser(await clusterTenant(), ["plan", ...args]);
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});
