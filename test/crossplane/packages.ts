/** Publishing and installing packages, with the project's own tools. */
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Family, projectRoot, type ProviderBuilds } from "@hawser/catalog";
import { crane, pushPackages } from "@hawser/packaging";
import { defaultProviderConfigs, standInEnvironment } from "@hawser/sandbox";
import { makeTempFolder } from "@hawser/toolchain";
import { parseAllDocuments } from "yaml";
import { cluster, eventually, expectNone, titleOf, unmet } from "./scenario.ts";
import { settings } from "./settings.ts";

const [PROVIDER, REVISION, FUNCTION] = ["Provider", "ProviderRevision", "Function"].map((kind) => ({
  apiVersion: "pkg.crossplane.io/v1",
  kind,
}));
export { PROVIDER, REVISION };
const CLUSTER_ROLE = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole" };
export const POD = { apiVersion: "v1", kind: "Pod" };

export const ORGANISATION = "platform";
/** Crossplane writes every CRD several times, which takes minutes on a busy machine. */
const INSTALL_LIMIT_MS = 900_000;
export const VERSION = "v1.0.0";

export const registryOf = (organisation = ORGANISATION) => `${cluster.registry.host}/${organisation}`;

/** What `hawser install` calls a new standalone Provider. */
export const providerName = (family: Family) => `${ORGANISATION}-provider-hawser-${family}`;

interface Release {
  organisation?: string;
  version?: string;
  builds?: ProviderBuilds;
}

/** Builds and pushes the families, and the config package. */
export async function publish(families: readonly Family[], { organisation, version = VERSION, builds }: Release = {}) {
  const output = makeTempFolder("packages");
  return pushPackages({
    families: ["config", ...families],
    registry: registryOf(organisation),
    version,
    builds,
    architectures: [settings.architecture],
    output: output.path,
  }).finally(() => output.remove());
}

/** Applies what `hawser install` prints. The only edit keeps each provider's AWS clients on the stand-in. */
export async function install(families: readonly Family[], { version = VERSION, flags = [] as string[] } = {}) {
  const command = [join(projectRoot(), "apps", "cli", "dist", "hawser.mjs"), "install", ...families];
  const options = ["--registry", registryOf(), "--tag", version, ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, [...command, ...options]);
  const objects = parseAllDocuments(stdout, { version: "1.1" }).map((document) => document.toJS());
  for (const { kind, spec } of objects) {
    if (kind !== "DeploymentRuntimeConfig") continue;
    const [container] = spec.deploymentTemplate.spec.template.spec.containers;
    container.env = [...(container.env ?? []), ...standInVariables()];
  }
  return cluster.admin.applyAll(objects);
}

export const standInVariables = () =>
  Object.entries(standInEnvironment(cluster.aws.endpoint)).map(([name, value]) => ({ name, value }));

export async function installFunction(name: string, layout: string) {
  const reference = `${registryOf("functions")}/${name}:${VERSION}`;
  await crane(["push", layout, reference]);
  await cluster.admin.applyAll([{ ...FUNCTION, metadata: { name }, spec: { package: reference } }]);
}

/** The default ProviderConfigs of both scopes. */
export const configure = () => eventually(() => cluster.admin.applyAll(defaultProviderConfigs(cluster.aws.endpoint)));

/** Crossplane can call a Provider Healthy before it has given that Provider's role the package's own kinds. */
async function unfinishedRoles() {
  const active = (await cluster.admin.all(REVISION)).filter(({ spec }) => spec.desiredState === "Active");
  const roles = active.map(async ({ metadata, status }) => {
    const name = `crossplane:provider:${metadata.name}:system`;
    const { rules } = await cluster.admin.read({ ...CLUSTER_ROLE, metadata: { name } });
    const granted = rules.flatMap(({ resources, apiGroups }) => resources.map((each) => `${each}.${apiGroups[0]}`));
    const missing = status.objectRefs.find((crd) => !granted.includes(crd.name));
    return missing ? [`${name} does not cover ${missing.name}`] : [];
  });
  return (await Promise.all(roles)).flat();
}

/** Resolves to the Providers once each is Healthy, and the pods are exactly those of the packages in their specs. */
export async function healthy() {
  const installed = await eventually(async () => {
    const [providers, functions, pods] = await Promise.all(
      [PROVIDER, FUNCTION, POD].map((type) => cluster.admin.all(type)),
    );
    const packages = [...providers!, ...functions!];
    const images = pods!.map(({ spec }) => spec.containers[0].image);
    expectNone([
      ...packages.flatMap((each) => unmet(each, ["Installed", "Healthy"])),
      ...packages.flatMap((each) => (images.includes(each.spec.package) ? [] : `${titleOf(each)} has no pod`)),
      ...pods!.flatMap((pod) => unmet(pod, ["Ready"])),
      ...(pods!.length === packages.length ? [] : [`There are pods of ${images.join(", ")}`]),
    ]);
    expectNone(await unfinishedRoles());
    return providers!;
  }, INSTALL_LIMIT_MS);
  // A provider that Crossplane left for minutes without its role is right to have failed its probe meanwhile.
  const { kubelet } = cluster;
  kubelet.faults = kubelet.faults.filter((fault) => !/failed its liveness probe: 500 .* is forbidden: /.test(fault));
  return installed;
}

/** Deletes the inactive revisions, as Crossplane does after a further change. Resolves to their number. */
export async function pruneRevisions() {
  const inactive = async () => (await cluster.admin.all(REVISION)).filter(({ spec }) => spec.desiredState !== "Active");
  const revisions = await inactive();
  for (const revision of revisions) await cluster.admin.remove(revision);
  await eventually(async () => expectNone((await inactive()).map((each) => `${titleOf(each)} is still there`)));
  return revisions.length;
}
