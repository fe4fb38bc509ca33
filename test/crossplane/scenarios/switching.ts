/**
 * Switching one family in place and rolling back, as docs/install.md describes. Our own standalone packages, under
 * another organisation, play upstream's: Crossplane treats them alike, but what they write to an object is ours.
 */
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { CRDS } from "@hawser/kube";
import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { exampleOf, readManifests } from "@hawser/testkit";
import { expect, test } from "vitest";
import { configure, healthy, install, PROVIDER, pruneRevisions, publish, standInVariables } from "../packages.ts";
import {
  annotate,
  awsWrites,
  cluster,
  current,
  eventually,
  expectNothingForbiddenSince,
  ready,
  useCluster,
} from "../scenario.ts";
import { keepsEverything } from "../survival.ts";

const OLD = { ...PROVIDER, metadata: { name: "old-provider-aws-rds" } };
/** Crossplane names the Provider of a dependency after its repository. */
const OLD_CONFIG = "old-provider-hawser-config";

let oldPackage: string;
let managed: any[];

const packageOf = (providers, name: string) => providers.find(({ metadata }) => metadata.name === name).spec.package;

async function whilePaused(change: () => Promise<unknown>) {
  await annotate(managed, { [ANNOTATIONS.paused]: "true" });
  await eventually(async () => {
    for (const object of await current(managed)) expect(conditionOf(object, "Synced")?.reason).toBe("ReconcilePaused");
  });
  await change();
  await annotate(managed, { [ANNOTATIONS.paused]: null });
}

async function switchBesideUpstream() {
  await install(["rds"], { flags: ["--beside-upstream", "--replace", `rds=${OLD.metadata.name}`] });
  const providers = await healthy();
  expect(providers).toHaveLength(2);
  expect(packageOf(providers, OLD.metadata.name)).toMatch(/\/platform\/provider-hawser-rds-beside-upstream:/);
}

async function rollBack() {
  await cluster.admin.patch(OLD, { spec: { package: oldPackage, runtimeConfigRef: { name: "default" } } });
  expect(await healthy()).toHaveLength(2);
}

/** The provider that runs now does its job, with no more access than it has been given. */
async function expectAnEditToReachAws(backupRetentionPeriod: number) {
  const [since, calls] = [Date.now(), cluster.aws.calls.length];
  const edited = await cluster.admin.patch(managed[0], { spec: { forProvider: { backupRetentionPeriod } } });
  await eventually(async () => {
    expect((await ready([edited]))[0].status.atProvider.backupRetentionPeriod).toBe(backupRetentionPeriod);
  });
  expect(awsWrites(calls)).toEqual(["ModifyDBInstance"]);
  await expectNothingForbiddenSince(since);
}

useCluster("switching");

test("an old package brings its config package as a dependency, and manages a database", async () => {
  const { admin } = cluster;
  const published = await publish(["rds"], { organisation: "old", version: "v0.9.0" });
  oldPackage = published.find(({ family, flavour }) => family === "rds" && flavour === "standalone")!.reference;
  await publish(["rds"]);

  const containers = [{ name: "package-runtime", env: standInVariables() }];
  const deploymentTemplate = { spec: { selector: {}, template: { spec: { containers } } } };
  const runtimeConfig = { apiVersion: "pkg.crossplane.io/v1beta1", kind: "DeploymentRuntimeConfig" };
  await admin.applyAll([
    { ...runtimeConfig, metadata: { name: "default" }, spec: { deploymentTemplate } },
    { ...OLD, spec: { package: oldPackage } },
  ]);
  expect((await healthy()).map(({ metadata }) => metadata.name).sort()).toEqual([OLD.metadata.name, OLD_CONFIG]);
  await configure();

  const { subject } = exampleOf("rds/ParameterGroup");
  const manifests = [
    ...readManifests(join(projectRoot(), "examples", "2-database.yaml")),
    subject,
    { ...subject, apiVersion: "rds.aws.m.upbound.io/v1beta1", metadata: { name: "namespaced" } },
  ];
  managed = await ready(await eventually(() => admin.applyAll(manifests)));
  expect(cluster.aws.inventory()).toHaveLength(3);
});

test("switching it in place to the beside-upstream flavour keeps every object, and writes nothing to AWS", async () => {
  await keepsEverything(managed, () => whilePaused(switchBesideUpstream));
  await expectAnEditToReachAws(4);
});

test("rolling back does too", async () => {
  await keepsEverything(managed, () => whilePaused(rollBack));
  await expectAnEditToReachAws(5);
});

test("so does switching with nothing paused, and then losing the old revision", async () => {
  await keepsEverything(managed, async () => {
    await switchBesideUpstream();
    expect(await pruneRevisions()).toBe(1);
  });
  await expectAnEditToReachAws(6);
});

test("with the printed RBAC, a new object uses the old ProviderConfig and refers to another provider's kind", async () => {
  const { admin } = cluster;
  const since = Date.now();
  const roles = await admin.all({ apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole" });
  const granted = roles.filter(({ metadata }) => metadata.name.startsWith(`crossplane:provider:${OLD.metadata.name}-`));
  const groups = granted.flatMap(({ rules }) => rules.flatMap(({ apiGroups }) => apiGroups));
  expect(groups).toContain("rds.aws.upbound.io");
  expect(groups, "what Crossplane itself grants").not.toContain("aws.upbound.io");

  const schema = { openAPIV3Schema: { type: "object" } };
  await admin.applyAll([
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "subnets.ec2.aws.upbound.io" },
      spec: {
        group: "ec2.aws.upbound.io",
        scope: "Cluster",
        names: { kind: "Subnet", plural: "subnets" },
        versions: [{ name: "v1beta1", served: true, storage: true, schema }],
      },
    },
  ]);
  const { subject } = exampleOf("rds/SubnetGroup");
  const { region, subnetIds } = subject.spec.forProvider;
  const subnets = subnetIds.map((name) => ({
    apiVersion: "ec2.aws.upbound.io/v1beta1",
    kind: "Subnet",
    metadata: { name, annotations: { [ANNOTATIONS.externalName]: name } },
  }));
  await eventually(() => admin.applyAll(subnets));

  const forProvider = { region, subnetIdRefs: subnetIds.map((name) => ({ name })) };
  const [group] = await ready(await admin.applyAll([{ ...subject, spec: { forProvider } }]));
  managed.push(group);
  expect(group.status.atProvider.subnetIds).toEqual(subnetIds);
  const config = { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfig", metadata: { name: "default" } };
  await eventually(async () => expect((await admin.read(config)).status.users).toBe(3));
  await expectNothingForbiddenSince(since);
});

test("replacing the config package too, so that nothing old is left, keeps every object", async () => {
  await keepsEverything(managed, async () => {
    await install(["rds"], { flags: ["--replace", `rds=${OLD.metadata.name}`, "--replace", `config=${OLD_CONFIG}`] });
    const packages = (await healthy()).map(({ spec }) => /\/(\w+\/[\w-]+):/.exec(spec.package)?.[1]);
    expect(packages.sort()).toEqual(["platform/provider-hawser-config", "platform/provider-hawser-rds"]);
    expect(await pruneRevisions()).toBe(2);
  });
  await expectAnEditToReachAws(7);
});

// The danger that the steps above avoid is real in this cluster, so they could have failed.
test("deleting the Provider instead deletes its CRDs and their objects", async () => {
  const { admin } = cluster;
  const group = managed[1];
  await admin.remove(OLD);
  await eventually(async () => {
    const crd = await admin.get(CRDS, { name: "parametergroups.rds.aws.upbound.io" }, { metadataOnly: true });
    const object = crd && (await admin.read(group));
    if (object) expect(object.metadata.deletionTimestamp).toBeDefined();
  });
});
