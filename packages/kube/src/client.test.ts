import { writeFileSync } from "node:fs";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { CONFIG_MAPS, configMap, custom, eventually, useCluster, type ConfigMap } from "../test/cluster.ts";
import { answer } from "../test/proxy.ts";
import { isAlreadyExists, isConflict, isForbidden, isNotFound, isUnserved, KubeClient, SECRETS } from "./index.ts";
import type { CallOptions, WriteRequest } from "./index.ts";

const cluster = useCluster();
afterEach(() => vi.unstubAllEnvs());

it("writes in every way, all through one method", async () => {
  const verbs: string[] = [];
  class Recording extends KubeClient {
    protected override write(request: WriteRequest, options: CallOptions) {
      verbs.push(request.verb);
      return super.write(request, options);
    }
  }
  const client = Recording.fromKubeconfig(cluster.plane.kubeconfigPath);
  onTestFinished(() => client.close());
  const key = { namespace: "default", name: "written" };

  const created = await client.create(CONFIG_MAPS, configMap("default", "written"));
  await client.update(CONFIG_MAPS, { ...created, data: { a: "é" } });
  await client.mergePatch(CONFIG_MAPS, key, { data: { b: "2" } });
  await client.jsonPatch(CONFIG_MAPS, key, [{ op: "add", path: "/data/c", value: "3" }]);
  await client.apply(CONFIG_MAPS, configMap("default", "written", { b: "4" }), { fieldManager: "t", force: true });
  await client.apply(CONFIG_MAPS, configMap("default", "written", { d: "5" }), { fieldManager: "t", dryRun: true });
  expect((await client.get<ConfigMap>(CONFIG_MAPS, key))?.data).toEqual({ a: "é", b: "4", c: "3" });
  expect([await client.delete(CONFIG_MAPS, key), await client.delete(CONFIG_MAPS, key)]).toEqual([true, false]);
  expect(verbs).toEqual(["create", "update", "patch", "patch", "apply", "apply", "delete", "delete"]);
});

it("tells the kinds of refusal apart", async () => {
  const { client, namespace } = await cluster.connect();
  const nobody = (await cluster.connect("nobody")).client;
  const stale = await client.create(CONFIG_MAPS, configMap(namespace, "a"));
  await client.mergePatch(CONFIG_MAPS, stale.metadata, { data: { a: "1" } });
  const tests = { isAlreadyExists, isConflict, isForbidden, isNotFound, isUnserved };
  const kindsOf = (work: Promise<unknown>) =>
    work.catch((error: unknown) => Object.entries(tests).flatMap(([name, test]) => (test(error) ? [name] : [])));

  expect(await kindsOf(client.create(CONFIG_MAPS, configMap(namespace, "a")))).toEqual(["isAlreadyExists"]);
  expect(await kindsOf(client.update(CONFIG_MAPS, stale))).toEqual(["isConflict"]);
  expect(await kindsOf(client.delete(CONFIG_MAPS, stale.metadata, { preconditions: { uid: "x" } }))).toEqual([
    "isConflict",
  ]);
  expect(await kindsOf(nobody.list(SECRETS))).toEqual(["isForbidden"]);
  expect(await kindsOf(client.mergePatch(CONFIG_MAPS, { namespace, name: "b" }, {}))).toEqual(["isNotFound"]);
  expect(await kindsOf(client.get(custom("Absent"), { name: "a" }))).toEqual(["isUnserved"]);
  expect(await kindsOf(client.get(custom("Absent", "apps"), { name: "a" }))).toEqual(["isUnserved"]);
  expect(await client.get(CONFIG_MAPS, { namespace, name: "b" })).toBeUndefined();
});

it("lists in pages over one connection, whole or as metadata", async () => {
  const { client, namespace, proxy } = await cluster.connect();
  for (const name of "abcde") await cluster.admin.create(CONFIG_MAPS, configMap(namespace, name, { name }));
  const all = await client.list<ConfigMap>(CONFIG_MAPS, { namespace, pageSize: 2 });
  expect(all.map(({ kind, data }) => `${kind} ${data?.name}`).join()).toBe(
    "ConfigMap a,ConfigMap b,ConfigMap c,ConfigMap d,ConfigMap e",
  );
  expect(proxy.seen).toHaveLength(3);
  expect(new Set(proxy.seen.map(({ port }) => port)).size).toBeLessThan(3);

  const bare = { apiVersion: "v1", kind: "ConfigMap", metadata: expect.objectContaining({ name: "c" }) };
  expect(await client.list(CONFIG_MAPS, { namespace, fieldSelector: "metadata.name=c", metadataOnly: true })).toEqual([
    bare,
  ]);
  expect(await client.get(CONFIG_MAPS, { namespace, name: "c" }, { metadataOnly: true })).toEqual(bare);
});

it("never lets a name address something else", async () => {
  const { client, namespace, proxy } = await cluster.connect();
  for (const name of ["", "..", "a/status"]) {
    await expect(client.delete(CONFIG_MAPS, { namespace, name })).rejects.toThrow("not a valid Kubernetes name");
  }
  await expect(client.get(CONFIG_MAPS, { name: "a" })).rejects.toThrow("needs a namespace");
  expect(proxy.seen).toEqual([]);
  await client.create(CONFIG_MAPS, configMap(namespace, "a"));
  expect(await client.get(CONFIG_MAPS, { namespace, name: "a?pretty=1" })).toBeUndefined();
});

it("discovers a kind that the preferred version lacks, and patches its status", async () => {
  const { client } = await cluster.connect();
  const [stable, beta] = [custom("Stable"), custom("Beta", "example.test", "v1beta1")];
  await Promise.all([cluster.install(stable), cluster.install(beta)]);
  await eventually(async () => expect(await client.discover("example.test", "Stable")).toEqual(stable));
  await eventually(async () => expect(await client.discover("example.test", "Beta")).toEqual(beta));
  expect(await client.discover("example.test", "Beta", "v1")).toBeUndefined();
  expect(await client.discover("absent.test", "Beta")).toBeUndefined();
  expect(await client.discover("", "Secret")).toEqual(SECRETS);

  await client.create(stable, { apiVersion: "example.test/v1", kind: "Stable", metadata: { name: "a" } });
  const patched = await client.mergePatch(stable, { name: "a" }, { status: { ok: true } }, { subresource: "status" });
  expect(patched).toMatchObject({ status: { ok: true } });
});

it("retries a 429 a few times, and nothing else", async () => {
  const { client, namespace, proxy } = await cluster.connect();
  const throttle = { "retry-after": "0" };
  proxy.intercept = (_, response) => proxy.seen.length <= 2 && answer(response, 429, "", throttle);
  await client.create(CONFIG_MAPS, configMap(namespace, "a"));
  for (const [status, requests] of [
    [429, 5],
    [500, 1],
  ] as const) {
    proxy.seen.length = 0;
    proxy.intercept = (_, response) => answer(response, status, "", throttle);
    await expect(client.create(CONFIG_MAPS, configMap(namespace, "b"))).rejects.toMatchObject({ status });
    expect(proxy.seen).toHaveLength(requests);
  }
});

it("gives up on a hung request at its timeout or signal", async () => {
  const { client, proxy } = await cluster.connect();
  proxy.intercept = (_, response) => response.writeHead(200).write("{");
  await expect(client.list(SECRETS, { timeoutMs: 200 })).rejects.toMatchObject({ status: 0, reason: "Timeout" });
  const controller = new AbortController();
  proxy.intercept = () => {
    controller.abort(new Error("enough"));
    return true;
  };
  await expect(client.list(SECRETS, { signal: controller.signal })).rejects.toThrow("enough");
});

it("keeps what it sent out of its errors", async () => {
  const { client, namespace } = await cluster.connect();
  const messageOf = (work: Promise<unknown>) => work.then(() => "accepted", String);
  const { metadata } = await client.create(CONFIG_MAPS, configMap(namespace, "a"));
  const patched = await messageOf(client.mergePatch(CONFIG_MAPS, metadata, { data: { a: "hunter2", b: 1 } }));
  expect(patched).toContain("cannot unmarshal number");
  expect(patched).not.toContain("hunter2");

  const secret = { apiVersion: "v1", kind: "Secret", metadata: { namespace, name: "a" }, stringData: { pin: 918273 } };
  const applied = await messageOf(client.apply(SECRETS, secret, { fieldManager: "t" }));
  expect(applied).toContain("expected string");
  expect(applied).not.toContain("918273");
});

it("takes its cluster from KUBECONFIG, and guesses none", async () => {
  vi.stubEnv("KUBERNETES_SERVICE_HOST", undefined);
  vi.stubEnv("KUBECONFIG", undefined);
  expect(() => KubeClient.fromEnvironment()).toThrow("set KUBECONFIG");

  const broken = `${cluster.plane.kubeconfigPath}.broken`;
  writeFileSync(broken, "users: [\n  token: hunter2: x: {");
  vi.stubEnv("KUBECONFIG", broken);
  expect(() => KubeClient.fromEnvironment()).toThrow(`Cannot read the kubeconfig ${broken}`);
  expect(() => KubeClient.fromEnvironment()).not.toThrow("hunter2");

  vi.stubEnv("KUBECONFIG", cluster.plane.kubeconfigPath);
  const client = KubeClient.fromEnvironment();
  expect(await client.discover("", "Secret")).toEqual(SECRETS);
  await client.close();
  await expect(client.list(SECRETS)).rejects.toThrow("closed");
});
