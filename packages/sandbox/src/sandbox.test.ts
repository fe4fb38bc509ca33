import { existsSync } from "node:fs";
import { createServer, request } from "node:https";
import { dirname } from "node:path";
import { CRDS, isForbidden, KubeClient, SECRETS } from "@hawser/kube";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { writeFakeBuilds } from "../test/fake-builds.ts";
import { childrenOf, stillAlive } from "../../toolchain/test/processes.ts";
import { freePort, makeTempFolder, ProviderBuilds, startSandbox, type Sandbox } from "./index.ts";

const patiently = { timeout: 60_000 };
const temp = makeTempFolder("builds");
const crashes: Error[] = [];
let sandbox: Sandbox;
let bystanders: number[];

const widgets = {
  group: "mq.aws.upbound.io",
  version: "v1beta2",
  kind: "Widget",
  plural: "widgets",
  namespaced: false,
};
const widget = (name, version = "v1beta2", more = {}) => ({
  apiVersion: `mq.aws.upbound.io/${version}`,
  kind: "Widget",
  metadata: { name },
  spec: { forProvider: { region: "us-east-1", ...more } },
});

async function clientAs(user, options?) {
  const client = KubeClient.fromKubeconfig(await sandbox.controlPlane.kubeconfigFor(user, options));
  onTestFinished(() => client.close());
  return client;
}

beforeAll(async () => {
  vi.stubEnv("AWS_PROFILE", "production");
  bystanders = childrenOf(process.pid);
  sandbox = await startSandbox({
    builds: new ProviderBuilds(writeFakeBuilds(temp.path)),
    families: ["mq"],
    providerArgs: ["--poll", "10s"],
    installCrds: false,
    crdAccess: false,
    garbageCollection: true,
    onCrash: (error) => crashes.push(error),
  });
  await sandbox.installCrds("mq", (crd) => crd.spec.scope === "Cluster");
});

afterAll(async () => {
  await sandbox.stop();
  await temp.remove();
});

test("a missing build says how to make it", async () => {
  await expect(startSandbox({ builds: new ProviderBuilds(`${temp.path}/none`) })).rejects.toThrow("npm run build");
});

test("only the CRDs that pass the filter are installed", async () => {
  const names = (await sandbox.client.list(CRDS)).map(({ metadata }) => metadata.name);
  expect(names.filter((name) => name.startsWith("widgets"))).toEqual(["widgets.mq.aws.upbound.io"]);
});

test("a provider sees the stand-in and none of the user's AWS settings", () => {
  const { args, env } = JSON.parse(sandbox.provider("mq").logs().split("\n")[0]!);
  expect(args.slice(-2)).toEqual(["--poll", "10s"]);
  expect(env).toMatchObject({ AWS_ENDPOINT_URL: sandbox.aws.endpoint, AWS_EC2_METADATA_DISABLED: "true" });
  expect(env).not.toHaveProperty("AWS_PROFILE");
  expect(env.HOME).not.toBe(process.env.HOME);
});

test.each([
  { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfig" },
  { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig" },
])("the default $kind leads to the stand-in", async (type) => {
  const { spec } = await sandbox.client.get<any>(await sandbox.resourceOf(type), { name: "default" });
  expect(spec.endpoint.url.static).toBe(sandbox.aws.endpoint);
  const { data } = await sandbox.client.get<any>(SECRETS, spec.credentials.secretRef);
  expect(atob(data[spec.credentials.secretRef.key])).toMatch(/^\[default]\naws_access_key_id/);
});

test("apply refuses an unknown field", async () => {
  await expect(sandbox.apply([widget("typo", "v1beta2", { colour: "red" })])).rejects.toThrow("colour");
});

test("a provider may write its kinds, but not delete them or, as on Crossplane 1.20, read CRDs", async () => {
  const provider = await clientAs(sandbox.provider("mq").user);
  await provider.create(widgets, widget("kept"));
  await expect(provider.delete(widgets, { name: "kept" })).rejects.toSatisfy(isForbidden);
  await expect(provider.list(CRDS)).rejects.toSatisfy(isForbidden);
  await expect((await clientAs("stranger")).list(widgets)).rejects.toSatisfy(isForbidden);
});

test("an identity holds through a proxy that ends TLS", async () => {
  const { url, ca, servingCertificate } = sandbox.controlPlane;
  const paths: string[] = [];
  const proxy = createServer(servingCertificate, (incoming, outgoing) => {
    paths.push(incoming.url!);
    const options = { ca, method: incoming.method, headers: incoming.headers, agent: false };
    incoming.pipe(
      request(url + incoming.url!, options, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!))),
    );
  });
  const port = await freePort();
  proxy.listen(port, "127.0.0.1");
  onTestFinished(() => proxy.close().closeAllConnections());
  const client = await clientAs("stranger", { server: `https://127.0.0.1:${port}` });
  await expect(client.list(SECRETS)).rejects.toThrow('User "stranger" cannot list');
  expect(paths).toHaveLength(1);
});

test("conversion goes to whichever replica runs", async () => {
  const [first, second] = [sandbox.provider("mq"), sandbox.addReplica("mq")];
  const { healthUrl } = first;
  await sandbox.apply([widget("old", "v1beta1")]);

  await second.start();
  expect(second.healthUrl).not.toBe(healthUrl);
  await first.kill();
  await sandbox.apply([widget("older", "v1beta1")]);

  expect(await second.stop()).toBe(0);
  await expect(sandbox.apply([widget("oldest", "v1beta1")])).rejects.toThrow("conversion webhook");

  await first.restart();
  await sandbox.apply([widget("oldest", "v1beta1")]);
  expect(first.healthUrl).toBe(healthUrl);
  expect(first.logs().match(/"starting"/g)).toHaveLength(2);
  expect(crashes).toEqual([]);
});

test("what has lost its owner is collected", async () => {
  const [owner] = await sandbox.apply<any>([{ apiVersion: "v1", kind: "Secret", metadata: { name: "owner" } }]);
  const ownerReferences = [{ apiVersion: "v1", kind: "Secret", name: "owner", uid: owner.metadata.uid }];
  const metadata = { name: "owned", namespace: "default", ownerReferences };
  await sandbox.apply([{ apiVersion: "v1", kind: "Secret", metadata }]);
  await sandbox.client.delete(SECRETS, owner.metadata);
  await expect.poll(() => sandbox.client.get(SECRETS, metadata), patiently).toBeUndefined();
});

test("objects outlast a restart of the API server", async () => {
  await sandbox.apply([widget("lasting")]);
  const before = stillAlive(childrenOf(process.pid));
  await sandbox.controlPlane.restartApiServer();
  expect(await sandbox.client.get(widgets, { name: "lasting" })).toBeDefined();
  expect(stillAlive(before)).toHaveLength(before.length - 1);
});

test("stop leaves no process and no state", async () => {
  const started = childrenOf(process.pid).filter((pid) => !bystanders.includes(pid));
  expect(stillAlive(started).length).toBeGreaterThanOrEqual(5);
  await sandbox.stop();
  expect(stillAlive(started)).toEqual([]);
  expect(existsSync(dirname(sandbox.controlPlane.kubeconfigPath))).toBe(false);
  await expect(sandbox.provider("mq").start()).rejects.toThrow("stopped");
});
