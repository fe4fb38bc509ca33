import { expect, it, onTestFinished } from "vitest";
import { CONFIG_MAPS, configMap, eventually, useCluster, type ConfigMap } from "../test/cluster.ts";
import { answer, type Interceptor } from "../test/proxy.ts";
import { WatchCache, type WatchCacheOptions, type WatchTimings } from "./index.ts";

const cluster = useCluster();
const expired = { type: "ERROR", object: { kind: "Status", code: 410, reason: "Expired", message: "too old" } };

async function setUp(options: Partial<WatchCacheOptions<ConfigMap>> = {}, timings: Partial<WatchTimings> = {}) {
  const { client, namespace, proxy, log } = await cluster.connect();
  const changes: string[] = [];
  const show = (object?: ConfigMap) => (object ? object.metadata.name + (object.data?.v ?? "") : "-");
  const cache = new WatchCache<ConfigMap>(client, CONFIG_MAPS, {
    log,
    namespace,
    onChange: (previous, current) => changes.push(`${show(previous)}>${show(current)}`),
    timings: { retry: { baseMs: 10, maxMs: 100 }, shortWatchMs: 300, ...timings },
    ...options,
  });
  onTestFinished(() => cache.stop());
  return {
    cache,
    changes,
    proxy,
    log,
    put: (name: string, v = "1") =>
      cluster.admin.apply(CONFIG_MAPS, configMap(namespace, name, { v }), { fieldManager: "t" }),
    remove: (name: string) => cluster.admin.delete(CONFIG_MAPS, { namespace, name }),
    held: (name: string) => cache.get(`${namespace}/${name}`),
    // A cache that is overdue also asks for discovery, which is no list.
    lists: () => proxy.seen.filter(({ isWatch, url }) => !isWatch && url.pathname.endsWith("/configmaps")).length,
    start: async () => {
      cache.start();
      await cache.synced;
      await eventually(() => expect(proxy.openWatches()).toBe(1));
    },
  };
}

it("follows changes, without managedFields", async () => {
  const { cache, changes, put, remove, held, start } = await setUp();
  await put("a");
  await start();
  await put("b");
  await put("a", "2");
  await remove("b");
  await eventually(() => expect(changes).toEqual(["->a1", "->b1", "a1>a2", "b1>-"]));
  expect([...cache.values()]).toEqual([held("a")]);
  expect(held("a")!.metadata).not.toHaveProperty("managedFields");
});

it("reports nothing until a list is whole", async () => {
  const { cache, changes, proxy, put, lists } = await setUp({ pageSize: 1 });
  await Promise.all([put("a"), put("b")]);
  proxy.intercept = ({ url }, response) => url.searchParams.has("continue") && answer(response, 500);
  cache.start();
  await eventually(() => expect(lists()).toBeGreaterThan(4));
  expect([cache.hasSynced, cache.size, changes]).toEqual([false, 0, []]);
  proxy.intercept = undefined;
  await cache.synced;
  expect(changes).toEqual(["->a1", "->b1"]);
});

it.each<[string, Interceptor]>([
  ["resets", (_, response) => Boolean(response.destroy())],
  ["500s", (_, response) => answer(response, 500)],
  ["immediate closes", (_, response) => answer(response, 200)],
  ["half an event", (_, response) => answer(response, 200, '{"type":"ADD')],
])("turns unhealthy under %s, backs off, and resumes without a list", async (_, fault) => {
  const { cache, changes, proxy, log, put, lists, start } = await setUp(
    {},
    { unhealthyAfterMs: 100, watchSeconds: 30 },
  );
  await start();
  expect(cache.health()).toBeUndefined();
  proxy.intercept = fault;
  proxy.cut();
  await put("a");
  await eventually(() => expect(cache.health()).toMatch(/no working list or watch of configmaps.*: watch/));
  await eventually(() => expect(log.warn).toHaveBeenCalled());
  proxy.intercept = undefined;
  await eventually(() => expect(changes).toEqual(["->a1"]));
  expect([cache.health(), cache.lastError, lists()]).toEqual([undefined, undefined, 1]);
});

it("waits before trying again after an immediate close", async () => {
  const { cache, proxy, put } = await setUp({}, { retry: { baseMs: 600_000, maxMs: 600_000 }, shortWatchMs: 600_000 });
  proxy.intercept = ({ isWatch }, response) => isWatch && answer(response, 200);
  cache.start();
  await eventually(() => expect(cache.lastError?.message).toContain("closed at once"));
  for (const name of "abcde") await put(name);
  expect(proxy.seen).toHaveLength(2);
});

it("is healthy again on a watch with nothing to say", async () => {
  const { cache, proxy, start } = await setUp({}, { unhealthyAfterMs: 0, watchSeconds: 600 });
  await start();
  proxy.cut();
  await eventually(() => expect(cache.health()).toBeDefined());
  await eventually(() => expect(cache.health()).toBeUndefined());
});

it.each<[string, Interceptor]>([
  ["an event", (_, response) => answer(response, 200, expired)],
  ["a status", (_, response) => answer(response, 410, expired.object)],
])("lists again after a 410 as %s, and reports only the differences", async (_, gone) => {
  const { changes, proxy, put, remove, lists, start } = await setUp();
  await Promise.all(["changed", "deleted", "replaced", "same"].map((name) => put(name)));
  await start();
  changes.length = 0;
  proxy.intercept = (_seen, response) => answer(response, 503);
  proxy.cut();
  await Promise.all([put("changed", "2"), remove("deleted"), remove("replaced"), put("new")]);
  await put("replaced", "2");
  proxy.intercept = (seen, response) => seen.isWatch && lists() === 1 && gone(seen, response);
  await eventually(() =>
    expect(changes).toEqual(["deleted1>-", "changed1>changed2", "->new1", "replaced1>-", "->replaced2"]),
  );
});

it("abandons a silently hung watch", async () => {
  const errors: string[] = [];
  const { changes, proxy, put, start } = await setUp(
    { onError: (error) => errors.push(error.message) },
    { watchSeconds: 1, stallGraceMs: 500 },
  );
  await start();
  proxy.silence();
  await put("a");
  await eventually(() => expect(changes).toEqual(["->a1"]));
  expect(errors[0]).toContain("no answer");
});

it("resumes from a bookmark", async () => {
  const { cache, changes, proxy } = await setUp();
  const bookmark = { type: "BOOKMARK", object: { metadata: { resourceVersion: "987654" } } };
  proxy.intercept = ({ isWatch }, response) => isWatch && answer(response, 200, bookmark);
  cache.start();
  await eventually(() =>
    expect(proxy.seen[2]?.url.search).toContain("allowWatchBookmarks=true&resourceVersion=987654"),
  );
  expect(changes).toEqual([]);
});

it("holds transformed metadata, and outlives a throwing onChange", async () => {
  const { log, put, held, start } = await setUp({
    metadataOnly: true,
    transform: (object) => ({ ...object, data: { had: String("data" in object) } }),
    onChange: () => {
      throw new Error("bug");
    },
  });
  await put("a");
  await start();
  await put("b");
  await eventually(() => expect(log.error).toHaveBeenCalledTimes(2));
  expect([held("a")?.data, held("b")?.data]).toEqual([{ had: "false" }, { had: "false" }]);
});

it("survives a restart of the API server, and hangs up when stopped", async () => {
  const { cache, changes, proxy, put, start } = await setUp();
  await start();
  await cluster.plane.restartApiServer();
  await put("a");
  await eventually(() => expect(changes).toEqual(["->a1"]));
  await eventually(() => expect(proxy.openWatches()).toBe(1));
  cache.stop();
  await eventually(() => expect(proxy.openWatches()).toBe(0));
});

const listVersions = ({ seen }) =>
  seen.flatMap(({ isWatch, url }) => (isWatch ? [] : [url.searchParams.get("resourceVersion")]));

it("may take its first list from the server's cache, and never a later one", async () => {
  const { changes, proxy, put, start } = await setUp({ fromCache: true, pageSize: 1 });
  await put("a");
  await put("b");
  await start();
  await put("c");
  await eventually(() => expect(changes).toEqual(["->a1", "->b1", "->c1"]));
  expect(listVersions(proxy)).toEqual(["0"]);

  proxy.intercept = ({ isWatch }, response) => {
    proxy.intercept = undefined;
    return isWatch && answer(response, 200, expired);
  };
  proxy.cut();
  await eventually(() => expect(listVersions(proxy)).toEqual(["0", null, null, null]));
});

it("keeps nothing of a list from the cache that is cut short, and then lists in pages", async () => {
  const { changes, proxy, put, start } = await setUp({ fromCache: true });
  await put("a");
  const cutShort = `{"items":[${JSON.stringify(configMap("n", "ghost"))},`;
  proxy.intercept = ({ url }, response) =>
    url.searchParams.get("resourceVersion") === "0" && answer(response, 200, cutShort);
  await start();
  expect(changes).toEqual(["->a1"]);
  expect(listVersions(proxy)).toEqual(["0", null]);
});
