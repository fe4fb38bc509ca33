/** A cluster that looks as if Crossplane and provider-upjet-aws ran in it, and someone who checks it. */
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { CRDS } from "@hawser/kube";
import { ANNOTATIONS, FINALIZER } from "@hawser/runtime";
import { PROVIDER_NAMESPACE } from "@hawser/sandbox";
import { readManifests, type Tenant, until } from "@hawser/testkit";
import { expect, onTestFinished } from "vitest";
import { startProxy } from "../../../packages/kube/test/proxy.ts";
import { clusterTenant, world } from "../../e2e/contract/support/world.ts";
import { hawser } from "../operator.ts";

export const REGISTRY = "registry.example.com/platform";
export const OLD = "xpkg.example.com/upbound/provider-aws-rds";
export const PROVIDER = "upbound-provider-aws-rds";
export const ROLE = "arn:aws:iam::123456789012:role/teams/crossplane";
export const ANYTHING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

const PKG_VERSIONS = {
  ...{ Provider: "v1", ProviderRevision: "v1", Configuration: "v1", ControllerConfig: "v1alpha1" },
  ...{ Lock: "v1beta1", ImageConfig: "v1beta1", DeploymentRuntimeConfig: "v1beta1" },
};

export function crd(group: string, kind: string, schemas: Record<string, object>, names: object = {}): any {
  const plural = `${kind.toLowerCase()}s`;
  const versions = Object.entries(schemas).map(([name, openAPIV3Schema], index) => {
    return { name, served: true, storage: index === 0, schema: { openAPIV3Schema } };
  });
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: "Cluster", names: { kind, plural, ...names }, versions },
  };
}

export async function served({ spec: { group, names, versions } }) {
  for (const { name } of versions) await until(names.kind, () => world.client.discover(group, names.kind, name));
}

export function grant(user: string, ...roles: any[]) {
  return roles.flatMap((role) => [
    role,
    {
      apiVersion: role.apiVersion,
      kind: "ClusterRoleBinding",
      metadata: { name: `${user}-${role.metadata.name}` },
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: role.metadata.name },
      subjects: [{ kind: "User", name: user }],
    },
  ]);
}

export const readerRoles = () =>
  ["preflight", "reference"].map((name) => readManifests(join(projectRoot(), `deploy/${name}-reader.yaml`))[0]);

export async function installCrossplaneKinds() {
  const crds = Object.entries(PKG_VERSIONS).map(([kind, version]) =>
    crd("pkg.crossplane.io", kind, { [version]: ANYTHING }),
  );
  await world.sandbox.apply([...crds, ...grant("checker", ...readerRoles())]);
  await world.sandbox.installCrds("rds", ({ spec }) => ["ParameterGroup", "Instance"].includes(spec.names.kind));
  for (const each of crds) await served(each);
}

export function pkg(kind: keyof typeof PKG_VERSIONS, name: string, rest: any = {}): any {
  return { apiVersion: `pkg.crossplane.io/${PKG_VERSIONS[kind]}`, kind, ...rest, metadata: { name, ...rest.metadata } };
}

/** A healthy Provider, and its active revision. */
export function provider({ name = PROVIDER, image = OLD, groups = ["rds"], spec = {}, metadata = {} } = {}) {
  const revision = `${name}-1a2b3c`;
  return [
    pkg("Provider", name, {
      metadata,
      spec: { package: `${image}:v2.6.0`, runtimeConfigRef: { name: "default" }, ...spec },
      status: { currentRevision: revision, conditions: [{ type: "Healthy", status: "True" }] },
    }),
    pkg("ProviderRevision", revision, {
      metadata: { labels: { "pkg.crossplane.io/package": name } },
      spec: { desiredState: "Active" },
      status: { objectRefs: groups.map((group) => ({ name: `things.${group}.aws.upbound.io` })) },
    }),
  ];
}

export function core({ tag = "v2.3.4", args = [] as string[], initArgs = [] as string[], labels = {} } = {}) {
  const image = `xpkg.example.com:443/crossplane/crossplane:${tag}`;
  const pod = {
    serviceAccountName: "crossplane",
    initContainers: [{ name: "init", image, args: ["core", "init", ...initArgs] }],
    containers: [{ name: "crossplane", image, args: ["core", "start", ...args] }],
  };
  const annotations = { "meta.helm.sh/release-name": "xp" };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "crossplane", namespace: PROVIDER_NAMESPACE, annotations, labels },
    spec: { selector: { matchLabels: { app: "xp" } }, template: { metadata: { labels: { app: "xp" } }, spec: pod } },
  };
}

export function node(name: string, arch: string, { labels = {}, taints = [] as object[] } = {}) {
  const metadata = { name, labels: { "kubernetes.io/os": "linux", "kubernetes.io/arch": arch, ...labels } };
  return { apiVersion: "v1", kind: "Node", metadata, spec: { taints } };
}

export function runtimeConfig({ name = "default", container = {}, pod = {}, account = {} } = {}) {
  const spec = { containers: [{ name: "package-runtime", ...container }], ...pod };
  return pkg("DeploymentRuntimeConfig", name, {
    spec: {
      deploymentTemplate: { spec: { selector: {}, template: { spec } } },
      serviceAccountTemplate: { metadata: account },
    },
  });
}

export async function remove(object) {
  const resource = await world.sandbox.resourceOf(object);
  const stored = await world.client.get(resource, object.metadata);
  if (!stored) return;
  if (stored.metadata.finalizers)
    await world.client.mergePatch(resource, object.metadata, { metadata: { finalizers: null } });
  await world.client.delete(resource, object.metadata);
  await until("a deletion", async () => !(await world.client.get(resource, object.metadata)));
}

/** Stores the objects, in place of any namesakes, until the test ends. */
export async function put(...objects: any[]) {
  for (const object of objects) {
    const resource = await world.sandbox.resourceOf(object);
    const hasSubresource = /\.upbound\.io\//.test(object.apiVersion) && object.status;
    await world.sandbox.apply([object]);
    onTestFinished(() => remove(object));
    if (hasSubresource)
      await world.client.mergePatch(resource, object.metadata, { status: object.status }, { subresource: "status" });
    if (resource.kind === CRDS.kind) await served(object);
    // A node is born not ready, until its kubelet says otherwise.
    if (resource.kind === "Node") await world.client.mergePatch(resource, object.metadata, { spec: object.spec });
  }
}

/** A cluster with nothing in the way of a switch of rds, and an account for its objects. */
export async function readyCluster() {
  await put(core(), ...provider(), runtimeConfig(), node("a", "amd64"));
  return clusterTenant();
}

/** A parameter group's object as upstream leaves it at rest. */
export function parameterGroup(tenant: Tenant, name: string, { resource = name, arn = true, ...edits }: any = {}) {
  const atProvider = { id: resource, ...(arn && { arn: `arn:aws:rds:us-east-1:${tenant.account}:pg:${resource}` }) };
  const condition = (type: string, [status, reason]: string[]) => ({
    type,
    status,
    reason,
    lastTransitionTime: "2026-01-01T00:00:00Z",
  });
  return tenant.own({
    apiVersion: "rds.aws.upbound.io/v1beta1",
    kind: "ParameterGroup",
    metadata: {
      name,
      finalizers: [FINALIZER],
      annotations: { [ANNOTATIONS.externalName]: resource, ...edits.annotations },
    },
    spec: {
      forProvider: { region: "us-east-1", family: "postgres16", description: "Ours", ...edits.forProvider },
      ...edits.spec,
    },
    status: {
      atProvider,
      conditions: [
        condition("Ready", edits.ready ?? ["True", "Available"]),
        condition("Synced", edits.synced ?? ["True", "ReconcileSuccess"]),
      ],
    },
  });
}

/** Runs the command with only the documented permissions, and fails the test if it sends either side a write. */
export async function preflightText(tenant: Tenant, line = "rds", { user = "checker", env = {} } = {}) {
  const { controlPlane } = world.sandbox;
  const proxy = await startProxy(controlPlane);
  const KUBECONFIG = await controlPlane.kubeconfigFor(user, { server: proxy.url });
  const result = await hawser(tenant, ["preflight", ...line.split(" ")], { env: { KUBECONFIG, ...env } });
  expect(new Set(proxy.seen.map(({ method }) => method)), "requests to Kubernetes").toEqual(new Set(["GET"]));
  return { ...result, requests: proxy.seen };
}

export async function preflight(tenant: Tenant, line = "rds", options = {}) {
  const { stdout, ...result } = await preflightText(tenant, `${line} -o json`, options);
  expect(stdout, result.stderr).not.toBe("");
  const report = JSON.parse(stdout);
  const findings = report.checks.flatMap(({ name, findings }) =>
    findings.map((finding) => ({ check: name, ...finding })),
  );
  /** As in "nodes blocker". */
  const outline = findings.map(({ check, severity }) => `${check} ${severity}`);
  return { ...result, stdout, report, findings, outline };
}

/** The detail of each object of a finding, by name, without the tenant's suffix. */
export const details = (finding) =>
  Object.fromEntries(finding.objects.map(({ name, detail }) => [name.replace(/-t\d+$/, ""), detail]));
