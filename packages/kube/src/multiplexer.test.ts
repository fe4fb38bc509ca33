import { once } from "node:events";
import { constants, createSecureServer, type ServerHttp2Stream } from "node:http2";
import { createServer as createHttpsServer } from "node:https";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { CONFIG_MAPS, configMap, eventually, useCluster } from "../test/cluster.ts";
import { KubeClient, WatchCache } from "./index.ts";
import { type Incoming, MAX_REQUESTS, Multiplexer } from "./multiplexer.ts";

const cluster = useCluster();

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Passes bytes on, so that TLS and HTTP/2 stay between the client and the server. */
async function relayTo(port: number) {
  const open = new Map<Socket, Socket>();
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    open.set(near, far);
    relay.made++;
    for (const socket of [near, far])
      socket.on("error", () => undefined).once("close", () => [near, far].map((each) => each.destroy()));
    near
      .once("close", () => open.delete(near))
      .pipe(far)
      .pipe(near);
  });
  const relay = {
    url: `https://127.0.0.1:${await listen(server)}`,
    made: 0,
    open: () => open.size,
    cut: () => open.forEach((_far, near) => near.destroy()),
    /** The open connections stay open, and never speak again. */
    silence: () => open.forEach((far) => far.unpipe()),
  };
  onTestFinished(relay.cut);
  return relay;
}

async function textOf(answer: Incoming | undefined) {
  let text = "";
  for await (const chunk of answer!.body) text += chunk;
  return text;
}

async function setUp(onStream: (stream: ServerHttp2Stream, path: string) => void, timings = {}) {
  const server = createSecureServer({ ...cluster.plane.servingCertificate, settings: { maxConcurrentStreams: 100 } });
  server.on("stream", (stream, headers) =>
    onStream(
      stream.on("error", () => undefined),
      headers[":path"]!,
    ),
  );
  const relay = await relayTo(await listen(server));
  const multiplexer = new Multiplexer(new URL(relay.url), () => ({ ca: cluster.plane.ca }), timings);
  onTestFinished(() => multiplexer.close());
  const send = (path: string, { signal = new AbortController().signal, skipsQueue = false } = {}) =>
    multiplexer.send({ method: "GET", path, headers: {}, body: undefined, skipsQueue }, signal);
  return { relay, multiplexer, send };
}

function reply(stream: ServerHttp2Stream, text: string) {
  stream.respond();
  stream.end(text);
}

it("holds requests back beyond its limit, but never a watch or a Lease", async () => {
  const held: ServerHttp2Stream[] = [];
  const { send, relay } = await setUp((stream, path) => (path === "/held" ? held.push(stream) : reply(stream, path)));
  const answers = Array.from({ length: MAX_REQUESTS + 2 }, () => send("/held").then(textOf));
  await eventually(() => expect(held).toHaveLength(MAX_REQUESTS));
  expect(await textOf(await send("/lease", { skipsQueue: true }))).toBe("/lease");
  expect([held.length, relay.made]).toEqual([MAX_REQUESTS, 2]);

  for (const stream of held.splice(0)) reply(stream, "done");
  await eventually(() => expect(held).toHaveLength(2));
  for (const stream of held) reply(stream, "done");
  expect(new Set(await Promise.all(answers))).toEqual(new Set(["done"]));
});

it("gives back the turn of every request that is given up or fails", async () => {
  const { send } = await setUp((stream, path) =>
    path === "/fails" ? stream.close(constants.NGHTTP2_INTERNAL_ERROR) : reply(stream, "ok"),
  );
  const many = (one: () => Promise<unknown>) => Promise.allSettled(Array.from({ length: 2 * MAX_REQUESTS }, one));
  const results = [
    ...(await many(() => send("/", { signal: AbortSignal.abort() }))),
    ...(await many(() => send("/fails"))),
  ];
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["rejected"]));
  expect(await textOf(await send("/"))).toBe("ok");
});

it.each(["cancelled", "cut"])("takes no answer that was %s for a whole one", async (how) => {
  let served!: ServerHttp2Stream;
  const { send, relay } = await setUp((stream) => {
    (served = stream).respond();
    stream.write("{}");
  });
  const answer = await send("/");
  if (how === "cut") relay.cut();
  else served.destroy(new Error("cancelled"));
  await expect(textOf(answer)).rejects.toThrow();
});

it("sends again what the server refused unread, and nothing that it may have acted on", async () => {
  const seen: string[] = [];
  const { send } = await setUp((stream, path) => {
    if (seen.includes(path)) reply(stream, "again");
    else stream.close(path === "/refused" ? constants.NGHTTP2_REFUSED_STREAM : constants.NGHTTP2_CANCEL);
    seen.push(path);
  });
  expect(await textOf(await send("/refused"))).toBe("again");
  await expect(send("/cancelled")).rejects.toThrow();
  expect(seen).toEqual(["/refused", "/refused", "/cancelled"]);
});

it("finishes its streams on a connection that the server is closing, and opens another for new ones", async () => {
  let watch!: ServerHttp2Stream;
  const { send, relay } = await setUp((stream, path) =>
    path === "/watch" ? (watch = stream).respond() : reply(stream, "ok"),
  );
  const watching = await send("/watch");
  watch.session!.goaway();
  await eventually(async () => {
    expect(await textOf(await send("/"))).toBe("ok");
    expect(relay.made).toBe(2);
  });
  watch.end("event");
  expect(await textOf(watching)).toBe("event");
});

it.each([
  ["leaves a dead connection", true, 50, 2],
  ["keeps a live connection", false, 60_000, 1],
])("%s after giving up on a request", async (_title, isDead, pingMs, connections) => {
  const giveUp = new AbortController();
  const onStream = (stream, path) => {
    if (path === "/") reply(stream, "ok");
    else {
      if (isDead) relay.silence();
      giveUp.abort(new Error("too slow"));
    }
  };
  const { send, relay } = await setUp(onStream, { pingMs });
  await expect(send("/hangs", { signal: giveUp.signal })).rejects.toThrow("too slow");
  expect(await textOf(await send("/"))).toBe("ok");
  expect(relay.made).toBe(connections);
});

it("closes a connection that has no stream", async () => {
  const { send, relay, multiplexer } = await setUp((stream) => reply(stream, "ok"), { idleMs: 50 });
  await textOf(await send("/"));
  await eventually(() => expect([relay.open(), multiplexer.hasSockets]).toEqual([0, false]));
});

it("sends nothing to a server that speaks only HTTP/1.1", async () => {
  const onRequest = vi.fn();
  const port = await listen(createHttpsServer(cluster.plane.servingCertificate, onRequest));
  const multiplexer = new Multiplexer(new URL(`https://127.0.0.1:${port}`), () => ({ ca: cluster.plane.ca }));
  const request = { method: "POST", path: "/", headers: {}, body: "{}", skipsQueue: false };
  expect(await multiplexer.send(request, new AbortController().signal)).toBeUndefined();
  expect(onRequest).not.toHaveBeenCalled();
});

describe("with a real API server", () => {
  async function watching(count: number) {
    const { namespace, log } = await cluster.connect();
    const relay = await relayTo(Number(new URL(cluster.plane.url).port));
    const client = KubeClient.fromKubeconfig(await cluster.plane.kubeconfigFor("root", { server: relay.url }));
    const timings = { retry: { baseMs: 10, maxMs: 100 } };
    const caches = Array.from(
      { length: count },
      () => new WatchCache(client, CONFIG_MAPS, { log, namespace, timings }),
    );
    onTestFinished(() => {
      for (const cache of caches) cache.stop();
      return client.close();
    });
    for (const cache of caches) cache.start();
    await Promise.all(caches.map(({ synced }) => synced));
    const allSee = async (name: string) => {
      await cluster.admin.create(CONFIG_MAPS, configMap(namespace, name));
      await eventually(() => expect(caches.filter((cache) => cache.get(`${namespace}/${name}`))).toHaveLength(count));
    };
    return { relay, allSee };
  }

  it("keeps the watches of the largest family on four connections at most, and renews them when those are cut", async () => {
    const { relay, allSee } = await watching(215);
    await allSee("before");
    expect(relay.made).toBeLessThanOrEqual(4);
    relay.cut();
    await allSee("after");
    expect(relay.open()).toBeLessThanOrEqual(4);
  });

  it("takes a connection for each watch when DISABLE_HTTP2 is set", async () => {
    vi.stubEnv("DISABLE_HTTP2", "true");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { relay, allSee } = await watching(6);
    await allSee("one");
    expect(relay.open()).toBeGreaterThanOrEqual(6);
  });
});
