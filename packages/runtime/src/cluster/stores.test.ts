import { CRDS, EVENTS, qualifiedName, type Resource, SECRETS, WatchCache } from "@hawser/kube";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CONFIG_MAPS, custom, eventually, useCluster } from "../../../kube/test/cluster.ts";
import { answer } from "../../../kube/test/proxy.ts";
import { grant, hostFor, objectOf, untilServed } from "../host/test/host.ts";
import { MissingKindError, ObjectStore, recordEvent, type Secret, SecretStore, Wakeups } from "./index.ts";

const cluster = useCluster();

async function setUp(user?: string) {
  const link = await cluster.connect(user);
  const host = hostFor(link, "--watch-unhealthy-after=1ms");
  const wakeups = new Wakeups();
  const secrets = new SecretStore(host, wakeups, { sweepMs: 50 });
  const objects = new ObjectStore(host, wakeups, { missingKindMs: 1000, refusedWatchMs: 50 });
  onTestFinished(() => [secrets, objects].forEach((store) => store.stop()));
  const reader = () => {
    const wake = vi.fn();
    const woken = () => eventually(() => expect(wake).toHaveBeenCalled()).then(() => wake.mockClear());
    return Object.assign(wakeups.subscriber(wake), { wakes: () => wake.mock.calls.length, woken });
  };
  const requests = (end: string) => link.proxy.seen.filter(({ url }) => url.pathname.endsWith(end)).length;
  const watching = () => eventually(() => expect(link.proxy.openWatches()).toBe(1));
  return { ...link, host, secrets, objects, reader, requests, watching };
}

describe("SecretStore", () => {
  async function withSecrets() {
    const context = await setUp();
    const { namespace, secrets, reader } = context;
    const key = (name: string) => ({ namespace, name });
    const put = (name: string, value: string) =>
      cluster.admin.apply<Secret>(SECRETS, objectOf(SECRETS, key(name), { data: { value: btoa(value) } }), {
        fieldManager: "test",
      });
    const read = async (name: string, by: ReturnType<typeof reader>) => {
      const value = (await secrets.get(key(name), by))?.data?.value;
      return value && atob(value);
    };
    const marker = reader();
    await read("marker", marker);
    await context.watching();
    let turn = 0;
    /** Events and wake-ups come in order, so whatever was due before this is done after it. */
    const flush = () => put("marker", String(turn++)).then(marker.woken);
    return { ...context, key, put, read, flush };
  }

  test("wakes a reader on creation, change and deletion, and answers from memory in between", async () => {
    const { key, put, read, reader, requests } = await withSecrets();
    const [a, b] = [reader(), reader()];
    expect(await Promise.all([read("s", a), read("s", b)])).toEqual([undefined, undefined]);
    for (const value of ["one", "two", undefined]) {
      await (value ? put("s", value) : cluster.admin.delete(SECRETS, key("s")));
      await Promise.all([a.woken(), b.woken()]);
      expect([await read("s", a), await read("s", b)]).toEqual([value, value]);
    }
    expect(requests("/secrets/s")).toBe(4);
  });

  test("holds nothing for Secrets that nobody asks for, or asks for any longer", async () => {
    const { put, read, reader, secrets, flush } = await withSecrets();
    secrets.remember(await put("unasked", "x"));
    await flush();
    expect(secrets.size).toBe(1);
    const leaver = reader();
    await read("unasked", leaver);
    expect(secrets.size).toBe(2);
    leaver.close();
    await eventually(() => expect(secrets.size).toBe(1));
  });

  test("our own write wakes the other readers, but not the writer", async () => {
    const { put, read, reader, requests, secrets, flush } = await withSecrets();
    const [writer, other] = [reader(), reader()];
    await read("s", writer);
    secrets.remember(await put("s", "one"));
    await read("s", other);
    secrets.remember(await put("s", "two"), writer);
    await flush();
    expect(await read("s", writer)).toBe("two");
    expect([writer.wakes(), other.wakes(), requests("/secrets/s")]).toEqual([0, 1, 1]);
  });

  test("neither a slow read nor a slow write replaces a newer change", async () => {
    const { client, put, read, reader, secrets, flush } = await withSecrets();
    const first = await put("s", "one");
    const get = client.get.bind(client);
    vi.spyOn(client, "get").mockImplementationOnce(async (...args) => {
      const overtaken = await get(...args);
      await put("s", "two");
      await flush();
      return overtaken;
    });
    const slow = reader();
    expect(await read("s", slow)).toBe("one");
    await slow.woken();
    expect(await read("s", slow)).toBe("two");
    secrets.remember(first);
    expect(await read("s", slow)).toBe("two");
  });

  test("reads through while its watch is down, and a relist wakes only for what changed", async () => {
    const { key, proxy, put, read, reader, secrets, flush } = await withSecrets();
    const readers = { changed: reader(), deleted: reader(), created: reader(), same: reader(), asked: reader() };
    for (const name of ["changed", "deleted", "same", "asked"]) await put(name, "old");
    await flush();
    for (const [name, by] of Object.entries(readers)) await read(name, by);

    proxy.intercept = ({ url }, response) => url.pathname === "/api/v1/secrets" && answer(response, 410);
    proxy.cut();
    await eventually(() => expect(secrets.health()).toContain("HTTP 410"));
    for (const name of ["changed", "created", "asked"]) await put(name, "new");
    await cluster.admin.delete(SECRETS, key("deleted"));
    expect(await read("asked", readers.asked)).toBe("new");

    proxy.intercept = undefined;
    await Promise.all([readers.changed.woken(), readers.deleted.woken(), readers.created.woken()]);
    const values = await Promise.all(Object.entries(readers).map(([name, by]) => read(name, by)));
    expect(values).toEqual(["new", undefined, "new", "old", "new"]);
    expect([readers.same.wakes(), secrets.health()]).toEqual([0, undefined]);
  });
});

describe("ObjectStore", () => {
  const install = async (kind: string) => {
    await cluster.install(custom(kind));
    await untilServed(cluster.admin, custom(kind));
    return custom(kind);
  };
  const create = (resource: Resource, metadata: object, rest = {}) =>
    cluster.admin.create(resource, objectOf(resource, metadata, rest));

  test("keeps a projection of a foreign kind, and wakes for what a reference can depend on", async () => {
    const { objects, reader, requests, watching } = await setUp();
    const vpc = await install("Vpc");
    const annotations = { "crossplane.io/external-name": "vpc-1", note: "long" };
    await create(vpc, { name: "a", annotations }, { spec: { forProvider: { cidr: "10/8", tags: { a: "b" } } } });
    await objects.list(vpc, {});
    await watching();
    const [holder, marker] = [reader(), reader()];
    const projected: any = await objects.get(vpc, { name: "a", namespace: "ignored" }, holder);
    expect(projected.metadata.annotations).toEqual({ "crossplane.io/external-name": "vpc-1" });
    expect(projected.spec).toEqual({ forProvider: { cidr: "10/8" } });
    expect(await objects.get(vpc, { name: "marker" }, marker)).toBeUndefined();

    await cluster.admin.mergePatch(vpc, { name: "a" }, { metadata: { annotations: { note: "other" } } });
    await create(vpc, { name: "marker" });
    await marker.woken();
    expect(holder.wakes()).toBe(0);
    for (const status of [{ atProvider: { arn: "x" } }, { conditions: [{ type: "Ready", status: "True" }] }]) {
      await cluster.admin.mergePatch(vpc, { name: "a" }, { status }, { subresource: "status" });
      await holder.woken();
    }
    await cluster.admin.delete(vpc, { name: "a" });
    await holder.woken();
    expect(requests("/vpcs/a") + requests("/vpcs/marker")).toBe(0);
  });

  test("a shared cache answers whole and in order, and wakes only the queries that match", async () => {
    const { client, log, namespace, objects, proxy, reader, watching } = await setUp();
    const labels = { app: namespace };
    await create(CONFIG_MAPS, { namespace, name: "b", labels }, { data: { kept: "yes" } });
    const cache: WatchCache = new WatchCache(client, CONFIG_MAPS, { log, onChange: (a, b) => shared.changed(a, b) });
    const shared = objects.share(CONFIG_MAPS, cache);
    onTestFinished(() => cache.stop());
    expect(await objects.list(CONFIG_MAPS, { labels })).toMatchObject([{ data: { kept: "yes" } }]);
    cache.start();
    await watching();

    const requestsBefore = proxy.seen.length;
    const [here, anywhere] = [reader(), reader()];
    await objects.list(CONFIG_MAPS, { namespace, labels }, here);
    await objects.list(CONFIG_MAPS, { labels }, anywhere);
    await create(CONFIG_MAPS, { namespace, name: "unlabelled" });
    await create(CONFIG_MAPS, { namespace: "default", name: "z", labels });
    await anywhere.woken();
    expect(here.wakes()).toBe(0);
    await create(CONFIG_MAPS, { namespace, name: "a", labels });
    await here.woken();
    expect((await objects.list(CONFIG_MAPS, { labels })).map(({ metadata }) => metadata.name)).toEqual(["z", "a", "b"]);
    await cluster.admin.mergePatch(CONFIG_MAPS, { namespace, name: "a" }, { metadata: { labels: null } });
    await here.woken();
    expect(proxy.seen).toHaveLength(requestsBefore);
  });

  test("a config that the cache has not seen yet is still found, with its whole spec", async () => {
    const { objects, proxy, watching } = await setUp();
    const config = await install("TestProviderConfig");
    expect(await objects.get(config, { name: "default" })).toBeUndefined();
    await watching();
    proxy.silence();
    const spec = { credentials: { source: "IRSA" } };
    await create(config, { name: "default" }, { spec });
    expect(await objects.get(config, { name: "default" })).toMatchObject({ spec });
  });

  test("a missing CRD is named, asked for once, and wakes its readers when it comes", async () => {
    const { objects, reader, requests } = await setUp();
    const key = custom("Key", "kms.example.test");
    const waiter = reader();
    const get = () => objects.get(key, { name: "k" }, waiter);
    await Promise.allSettled(Array.from({ length: 100 }, get));
    await expect(get()).rejects.toThrow("kind Key in group kms.example.test");
    expect(requests("/apis/kms.example.test")).toBe(1);

    await cluster.install(key);
    await waiter.woken();
    expect(await get()).toBeUndefined();
    await cluster.admin.delete(CRDS, { name: qualifiedName(key) });
    await eventually(() => expect(get()).rejects.toThrow(MissingKindError));
    expect(objects.health()).toBeUndefined();
  });

  test("a missing permission is named, and a watch that loses its own gives way to direct reads", async () => {
    const { objects, proxy, reader, requests, watching } = await setUp("limited");
    const role = await install("Role");
    await create(role, { name: "r" });
    const allow = (...verbs: string[]) =>
      grant(cluster.admin, "limited", [{ apiGroups: [role.group], resources: ["roles"], verbs }]);
    const get = () => objects.get(role, { name: "r" }, reader());
    await expect(get()).rejects.toThrow(
      /may not get roles in group example.test.*docs\/managed-resources.md#references-to-other-providers/,
    );
    await expect(objects.list(role, {})).rejects.toThrow("may not list roles");

    await allow("get", "list", "watch");
    await eventually(() => get().then(() => expect(proxy.openWatches()).toBe(1)));
    await watching();
    await allow("get");
    await eventually(async () => {
      proxy.cut();
      const before = requests("/roles/r");
      expect(await get()).toBeDefined();
      expect(requests("/roles/r")).toBe(before + 1);
      await expect(objects.list(role, {})).rejects.toThrow("may not list roles");
    });
    expect(objects.health()).toBeUndefined();
  });
});

test("an event is found by its object, has a bounded message, and never throws", async () => {
  const { host, client } = await setUp();
  const object = objectOf(custom("Vpc"), { name: `${"a".repeat(229)}.${"b".repeat(23)}`, uid: "event-uid" });
  const event = { type: "Warning", reason: "Trouble", message: "x".repeat(5000) } as const;
  await recordEvent(host, object, event);
  const [found]: any[] = await client.list(EVENTS, {
    namespace: "default",
    fieldSelector: "involvedObject.uid=event-uid",
  });
  expect(found).toMatchObject({ type: "Warning", reason: "Trouble", involvedObject: { kind: "Vpc" } });
  expect(found.message).toHaveLength(1024);
  await expect(recordEvent((await setUp("nobody")).host, object, event)).resolves.toBeUndefined();
});
