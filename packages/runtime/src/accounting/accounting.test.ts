import { randomUUID } from "node:crypto";
import { CRDS, EVENTS, type Resource } from "@hawser/kube";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { configCrds } from "../../../../codegen/src/emit/config-crds.ts";
import { eventually, useCluster } from "../../../kube/test/cluster.ts";
import { startWorkload } from "../host/index.ts";
import { grant, hostFor, objectOf, untilServed } from "../host/test/host.ts";
import { configWorkload } from "./index.ts";
import { CONFIG_KINDS, type ConfigKind } from "./kinds.ts";

const cluster = useCluster();
const [legacy, local, global] = CONFIG_KINDS as [ConfigKind, ConfigKind, ConfigKind];
const FINALIZERS = ["in-use.crossplane.io"];

beforeAll(async () => {
  for (const crd of configCrds()) await cluster.admin.create(CRDS, crd as any);
  for (const kind of CONFIG_KINDS.flatMap(({ config, usage }) => [config, usage]))
    await untilServed(cluster.admin, kind);
  const verbs = ["get", "list", "watch", "create", "update", "patch"];
  await grant(cluster.admin, "provider", [
    { apiGroups: ["aws.upbound.io", "aws.m.upbound.io"], resources: ["*"], verbs },
    { apiGroups: [""], resources: ["events"], verbs },
  ]);
});

async function setUp(user = "provider") {
  const { admin } = cluster;
  const link = await cluster.connect(user);
  const name = `config-${randomUUID()}`;
  const keyIn = ({ namespaced }: Resource, namespace = link.namespace) => ({ name, ...(namespaced && { namespace }) });
  return {
    ...link,
    name,
    start: () => {
      const host = hostFor(link);
      const running = startWorkload(host, configWorkload(host));
      onTestFinished(() => running.stop());
      return { ...running, host };
    },
    writes: () => link.proxy.seen.filter(({ method }) => method !== "GET"),
    create: ({ config }: ConfigKind, spec = {}) =>
      admin.create(config, objectOf(config, keyIn(config), { spec: { credentials: { source: "IRSA" }, ...spec } })),
    read: ({ config }: ConfigKind): Promise<any> => admin.get(config, keyIn(config)),
    remove: ({ config }: ConfigKind) => admin.delete(config, keyIn(config)),
    use: async ({ config: { kind }, usage }: ConfigKind, { namespace = link.namespace, owned = true } = {}) => {
      const resourceRef = { apiVersion: "example.test/v1", kind: "Widget", name: "w" };
      const metadata = {
        ...keyIn(usage, namespace),
        name: randomUUID(),
        labels: {
          "crossplane.io/provider-config": name,
          ...(usage.namespaced && { "crossplane.io/provider-config-kind": kind }),
        },
        ownerReferences: owned ? [{ ...resourceRef, uid: randomUUID(), controller: true }] : [],
      };
      await admin.create(usage, objectOf(usage, metadata, { providerConfigRef: { name, kind }, resourceRef }));
      return metadata;
    },
  };
}

test("namesakes of the three kinds each count their own usages, and a restart writes nothing", async () => {
  const { create, read, start, use, writes } = await setUp();
  const first = start();
  for (const kind of CONFIG_KINDS) await create(kind);
  await Promise.all([
    ...Array.from({ length: 30 }, () => use(legacy)),
    ...[local, global].flatMap((kind) => [use(kind), use(kind, { namespace: "default" })]),
  ]);
  await eventually(async () => {
    expect(await Promise.all(CONFIG_KINDS.map(read))).toMatchObject(
      [30, 1, 2].map((users) => ({ metadata: { finalizers: FINALIZERS }, status: { users } })),
    );
  });
  await first.stop();
  const written = writes().length;
  expect(written).toBeLessThan(20);

  const second = start();
  await eventually(async () => {
    expect((await second.host.metrics.registry.metrics()).match(/result="success"/g)).toHaveLength(3);
  });
  expect(writes()).toHaveLength(written);
});

test("deletion waits for the last owned usage, says so, and needs no right to delete", async () => {
  const { create, name, namespace, read, remove, start, use, writes } = await setUp();
  await create(local);
  const usage = await use(local);
  await use(local, { owned: false });
  start();
  await eventually(async () => expect((await read(local)).status?.users).toBe(1));
  await remove(local);
  const events = () => cluster.admin.list(EVENTS, { namespace, fieldSelector: `involvedObject.name=${name}` });
  await eventually(async () => expect(await events()).toMatchObject([{ reason: "UsageAccounting" }]));
  expect((await read(local)).status.conditions).toMatchObject([
    { type: "Terminating", status: "True", reason: "InUse" },
  ]);

  await cluster.admin.delete(local.usage, usage);
  await eventually(async () => expect(await read(local)).toBeUndefined());
  expect(writes().filter(({ method }) => method === "DELETE")).toHaveLength(1);
  expect(await events()).toHaveLength(1);
});

test("a usage that the cache has not seen still holds the config", async () => {
  const { create, proxy, read, remove, start, use } = await setUp();
  proxy.intercept = ({ isWatch, url }) => isWatch && url.pathname.endsWith("usages");
  await create(global);
  start();
  await eventually(async () => expect((await read(global)).metadata.finalizers).toEqual(FINALIZERS));
  await use(global);
  await remove(global);
  await eventually(async () => expect((await read(global)).status).toMatchObject({ users: 1, conditions: [{}] }));
});

test("an ownerless usage is deleted where that is allowed", async () => {
  await grant(cluster.admin, "deleter", [{ apiGroups: ["*"], resources: ["*"], verbs: ["*"] }]);
  const { create, start, use } = await setUp("deleter");
  await create(legacy);
  const [kept, ownerless] = [await use(legacy), await use(legacy, { owned: false })];
  start();
  await eventually(async () => expect(await cluster.admin.get(legacy.usage, ownerless)).toBeUndefined());
  expect(await cluster.admin.get(legacy.usage, kept)).toBeDefined();
});

test("the API server enforces the rules on retry delays", async () => {
  const { create } = await setUp();
  const withDelays = (exponentialFailureRateLimiter: object) =>
    create(legacy, { reconciliationPolicy: { exponentialFailureRateLimiter } });
  await expect(withDelays({ baseDelay: "500ms" })).rejects.toThrow("baseDelay must be at least 1s");
  await expect(withDelays({ maxDelay: "30s" })).rejects.toThrow("maxDelay must be at least 60s");
  await expect(withDelays({ baseDelay: "2m" })).rejects.toThrow("needs a maxDelay");
  await expect(withDelays({ baseDelay: "3m", maxDelay: "2m" })).rejects.toThrow("shorter than baseDelay");
  await withDelays({ baseDelay: "2m", maxDelay: "3m" });
});
