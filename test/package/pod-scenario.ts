/**
 * Pushes, pulls and runs the rds package that lives beside upstream's, and prints what happened as JSON. The pod
 * listens on its default ports on all interfaces, so image.slow.ts runs this in a network namespace of its own.
 */
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { groupsOf } from "@hawser/catalog";
import { HOST_ARCHITECTURE, pullImage, pushPackages, runImage, startRegistry } from "@hawser/packaging";
import { instantTiming, PROVIDER_NAMESPACE as namespace, startSandbox } from "@hawser/sandbox";
import { until } from "@hawser/testkit";
import { makeTempFolder } from "@hawser/toolchain";
import { fetch as fetchWith, Agent } from "undici";
import { installManifests } from "../../apps/cli/src/install/manifests.ts";

const temp = makeTempFolder("pod-scenario");
const registry = await startRegistry();
const sandbox = await startSandbox({ families: ["rds"], startProviders: false, aws: { timing: instantTiming } });
const { controlPlane, client } = sandbox;

async function kubectl(...args: string[]) {
  const common = ["--kubeconfig", controlPlane.kubeconfigPath, "--cache-dir", temp.path];
  return (await promisify(execFile)(sandbox.servers.kubectl, [...common, ...args])).stdout.trim();
}

/** The account, with the role that Crossplane 1.20 gives a provider that has no family. */
function crossplanesShare(name: string) {
  const apiVersion = "rbac.authorization.k8s.io/v1";
  const rules = [
    { apiGroups: groupsOf("rds"), resources: ["*"], verbs: ["get", "list", "watch", "create", "update", "patch"] },
    { apiGroups: ["", "coordination.k8s.io"], resources: ["secrets", "configmaps", "events", "leases"], verbs: ["*"] },
  ];
  const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name };
  const subjects = [{ kind: "ServiceAccount", name, namespace }];
  return [
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name, namespace } },
    { apiVersion, kind: "ClusterRole", metadata: { name }, rules },
    { apiVersion, kind: "ClusterRoleBinding", metadata: { name }, roleRef, subjects },
  ];
}

async function addUpstreamsSubnets(ids: Record<string, string>) {
  const group = "ec2.aws.upbound.io";
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: "v1beta1", served: true, storage: true, schema }];
  const spec = { group, scope: "Cluster", names: { kind: "Subnet", plural: "subnets" }, versions };
  const crd = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };
  await sandbox.apply([{ ...crd, metadata: { name: `subnets.${group}` }, spec }]);
  await until("Subnet to be served", () => client.discover(group, "Subnet"));
  for (const [name, id] of Object.entries(ids)) {
    const metadata = { name, annotations: { "crossplane.io/external-name": id } };
    await sandbox.apply([{ apiVersion: `${group}/v1beta1`, kind: "Subnet", metadata }]);
  }
}

function tlsFolder() {
  const folder = join(temp.path, "tls");
  const { cert, key } = controlPlane.servingCertificate;
  mkdirSync(folder);
  for (const [name, pem] of Object.entries({ "tls.crt": cert, "tls.key": key, "ca.crt": controlPlane.ca })) {
    writeFileSync(join(folder, name), pem);
  }
  return folder;
}

async function convertedVersion() {
  const object = { apiVersion: "rds.aws.upbound.io/v1beta1", kind: "Instance", metadata: { name: "old" } };
  const request = { uid: "1", desiredAPIVersion: "rds.aws.upbound.io/v1beta3", objects: [object] };
  const answer = await fetchWith("https://127.0.0.1:9443/convert", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview", request }),
    dispatcher: new Agent({ connect: { ca: controlPlane.ca } }),
  });
  return ((await answer.json()) as any).response.convertedObjects[0].apiVersion;
}

const release = { registry: `${registry.host}/platform`, version: "1.0.0", families: ["rds"] };
await pushPackages({ ...release, output: temp.path, architectures: [HOST_ARCHITECTURE] });
const printed: any[] = await installManifests({ ...release, besideUpstream: true, add: ["rds"] });
const { serviceAccountTemplate, deploymentTemplate } = printed.find(
  ({ kind }) => kind === "DeploymentRuntimeConfig",
).spec;
const account = serviceAccountTemplate.metadata.name;
await sandbox.apply([...crossplanesShare(account), ...printed.filter(({ kind }) => kind.startsWith("ClusterRole"))]);
await addUpstreamsSubnets({ a: "subnet-0a1b2c3d", b: "subnet-1a2b3c4d" });

const probe = async ({ httpGet }) => (await fetch(`http://127.0.0.1:${httpGet.port}${httpGet.path}`)).status;
const [container] = deploymentTemplate.spec.template.spec.containers;
const tls = tlsFolder();
const pod = await runImage(await pullImage(printed.find(({ kind }) => kind === "Provider").spec.package), {
  env: {
    POD_NAMESPACE: namespace,
    TLS_SERVER_CERTS_DIR: "/tls/server",
    TLS_CLIENT_CERTS_DIR: "/tls/client",
    WEBHOOK_TLS_CERT_DIR: "/tls/server",
    // The one addition to Crossplane's: no test may look for instance metadata.
    AWS_EC2_METADATA_DISABLED: "true",
  },
  mounts: { "/tls/server": tls, "/tls/client": tls },
  serviceAccount: {
    server: controlPlane.url,
    ca: controlPlane.ca,
    namespace,
    token: await kubectl("create", "token", account, "--namespace", namespace),
  },
  ready: async () => (await probe(container.startupProbe)) === 200,
});

const group = {
  apiVersion: "rds.aws.upbound.io/v1beta1",
  kind: "SubnetGroup",
  metadata: { name: "private" },
  spec: { forProvider: { region: "us-east-1", subnetIdRefs: [{ name: "a" }, { name: "b" }] } },
};
const resource = await sandbox.resourceOf(group);
const current = () => client.get<any>(resource, group.metadata);
await sandbox.apply([group]);
const ready = await until(
  () => `Ready. The pod wrote:\n${pod.output()}`,
  async () => {
    const object = await current();
    return object.status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True") && object;
  },
);
const facts = {
  subnets: ready.status.atProvider.subnetIds,
  usages: await kubectl("get", "providerconfigusages.aws.upbound.io", "-o", "jsonpath={.items[*].resourceRef.name}"),
  probes: [await probe(container.readinessProbe), await probe(container.livenessProbe)],
  metrics: await probe({ httpGet: { port: 8080, path: "/metrics" } }),
  converted: await convertedVersion(),
};
await client.delete(resource, group.metadata);
await until("the object to go", async () => (await current()) === undefined);

const exit = await pod.stop();
const calls = sandbox.aws.calls.map(({ operation }) => operation);
console.log(JSON.stringify({ ...facts, calls, exit, log: pod.output() }));
await Promise.all([sandbox.stop(), registry.stop(), temp.remove()]);
