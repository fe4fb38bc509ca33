/** How long a watch cache waits, and when it asks for a restart. On a virtual clock, with a scripted server. */
import { PassThrough } from "node:stream";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { callsForRestart, KubeClient, SECRETS, WatchCache } from "./index.ts";
import { sleep } from "./timing.ts";
import { type HttpRequest, Transport } from "./transport.ts";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
type Verb = "list" | "watch" | "discover";
type Handler = (request: HttpRequest, signal: AbortSignal) => Promise<PassThrough> | PassThrough;

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance", "Date"] }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const open = (statusCode = 200, headers = {}) => Object.assign(new PassThrough(), { statusCode, headers });
const answer = (body: object, status?: number, headers?: object) =>
  open(status, headers).end(`${JSON.stringify(body)}\n`);
const refuse = (status: number, headers?: object) => () => answer({}, status, headers);
const unreachable = () => Promise.reject(new Error("connect ECONNREFUSED"));
const page = (next?: string) => answer({ items: [], metadata: { resourceVersion: "1", continue: next } });

const hung: Handler = (_, signal) => {
  const stream = open();
  signal.addEventListener("abort", () => stream.destroy(new Error("aborted")));
  return stream;
};

/** As the API server's: it ends when asked to, with any bookmarks each minute and just before that. */
const watching =
  (bookmarks: boolean): Handler =>
  (request, signal) => {
    const stream = hung(request, signal) as PassThrough;
    const lifeMs = Number(request.query?.timeoutSeconds) * SECOND;
    const at = (ms: number, act: () => void) => setTimeout(() => stream.destroyed || act(), ms);
    const mark = () =>
      stream.write(
        `${JSON.stringify({ type: "BOOKMARK", object: { metadata: { resourceVersion: `${Date.now()}` } } })}\n`,
      );
    for (let ms = lifeMs - 2 * SECOND; bookmarks && ms > 0; ms -= MINUTE) at(ms, mark);
    at(lifeMs, () => stream.end());
    return stream;
  };

function setUp(script: Partial<Record<Verb, Handler>>) {
  const server = { list: () => page(), watch: watching(true), discover: () => answer({}), ...script };
  const times: Record<Verb, number[]> = { list: [], watch: [], discover: [] };
  vi.spyOn(Transport.prototype, "send").mockImplementation(async (request, signal) => {
    const verb = request.query?.watch ? "watch" : request.path.endsWith("/secrets") ? "list" : "discover";
    times[verb].push(performance.now());
    const stream = (await server[verb](request, signal)) as ReturnType<typeof open>;
    return { status: stream.statusCode, retryAfter: stream.headers["retry-after"], body: stream.setEncoding("utf8") };
  });
  const config = new KubeConfig();
  config.loadFromClusterAndUser({ name: "c", server: "https://127.0.0.1:1", skipTLSVerify: false }, { name: "u" });
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const errors: string[] = [];
  const cache = new WatchCache(new KubeClient(config), SECRETS, {
    log,
    onError: ({ message }) => errors.push(message),
  });
  cache.start();
  onTestFinished(() => cache.stop());
  return { cache, server, times, errors };
}

/** In steps, since streams move only between turns of the real event loop. */
async function pass(ms: number) {
  for (let left = ms; left > 0; left -= SECOND) await vi.advanceTimersByTimeAsync(SECOND);
}

describe("after ten minutes", () => {
  it.each<[string, Partial<Record<Verb, Handler>>, boolean]>([
    ["an outage from the start", { list: unreachable, discover: unreachable }, false],
    ["an outage after the list", { watch: unreachable, discover: unreachable }, false],
    ["a kind that cannot be listed", { list: refuse(500) }, false],
    ["a list that never ends", { list: hung }, false],
    [
      "a list whose second page always fails",
      { list: ({ query }) => (query?.continue ? refuse(500)() : page("more")) },
      false,
    ],
    ["a forbidden watch", { watch: refuse(403) }, false],
    ["an overloaded server", { watch: refuse(429) }, false],
    ["refused credentials", { list: refuse(401) }, true],
    ["watches that hang while the server answers", { watch: hung }, true],
  ])("of %s, the cache is unhealthy, and a restart is called for only if it may help", async (_, script, restart) => {
    const { cache } = setUp(script);
    await pass(10 * MINUTE);
    expect(cache.health()).toContain("no working list or watch of secrets");
    expect(callsForRestart(cache.health())).toBe(restart);
  });

  it("of a first list whose pages keep coming, it is healthy", async () => {
    const { cache } = setUp({ list: () => sleep(20 * SECOND).then(() => page("more")) });
    await pass(10 * MINUTE);
    expect([cache.hasSynced, cache.health()]).toEqual([false, undefined]);
  });
});

describe("Retry-After", () => {
  const gaps = (times: number[]) => times.slice(1).map((time, index) => time - times[index]!);
  const inEvent = () =>
    answer({ type: "ERROR", object: { kind: "Status", code: 429, details: { retryAfterSeconds: 32 } } });

  it.each<[string, Verb, Handler]>([
    ["a list", "list", refuse(429, { "retry-after": "32" })],
    ["a watch", "watch", refuse(429, { "retry-after": "32" })],
    ["a watch's event", "watch", inEvent],
  ])("is honoured on %s", async (_, verb, handler) => {
    const { times } = setUp({ [verb]: handler });
    await pass(5 * MINUTE);
    expect(times[verb].length).toBeGreaterThan(5);
    expect(Math.min(...gaps(times[verb]))).toBeGreaterThanOrEqual(32 * SECOND);
  });

  it("holds nothing back for much more than a minute", async () => {
    const { times } = setUp({ watch: refuse(429, { "retry-after": "86400" }) });
    await pass(70 * SECOND);
    expect(times.watch).toHaveLength(2);
  });
});

describe("watches", () => {
  it("last five minutes or more while bookmarks come", async () => {
    const { times, errors } = setUp({});
    await pass(60 * MINUTE);
    expect(times.watch.length).toBeLessThanOrEqual(13);
    expect(errors).toEqual([]);
  });

  it("turn short again when bookmarks stop, which is no failure", async () => {
    const { server, times, errors } = setUp({});
    await pass(MINUTE);
    server.watch = watching(false);
    await pass(20 * MINUTE);
    expect(times.watch.length).toBeGreaterThan(10);
    expect(errors).toEqual([]);
  });

  it("that are long and hang are replaced within 75 s", async () => {
    const { server, times } = setUp({});
    await pass(SECOND);
    server.watch = hung;
    await pass(3 * MINUTE);
    expect(times.watch[2]! - times.watch[1]!).toBe(75 * SECOND);
  });
});
