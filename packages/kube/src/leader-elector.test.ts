import { once } from "node:events";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { eventually, useCluster } from "../test/cluster.ts";
import { LeaderElector, LEASES, type KubeObject, type LeaderElectorOptions } from "./index.ts";

const cluster = useCluster();
afterEach(() => vi.restoreAllMocks());

async function candidate(name: string, identity: string, options: Partial<LeaderElectorOptions> = {}) {
  const { client, proxy, log } = await cluster.connect();
  const elector = new LeaderElector(client, { namespace: "default", name, identity, log, retryMs: 30, ...options });
  const waiting = new AbortController();
  onTestFinished(async () => {
    waiting.abort();
    proxy.intercept = undefined;
    await elector.release();
  });
  return { elector, proxy, waiting, acquire: () => elector.acquire(waiting.signal) };
}

const key = (name: string) => ({ namespace: "default", name });
const specOf = async (name: string) => (await cluster.admin.get<KubeObject & { spec: any }>(LEASES, key(name)))?.spec;

it("elects one of two, and hands over on release", async () => {
  const both = [await candidate("race", "a"), await candidate("race", "b")];
  const terms = both.map((one) => one.acquire());
  const first = await Promise.race(terms);
  await eventually(() => both.forEach(({ proxy }) => expect(proxy.seen.length).toBeGreaterThan(5)));
  const leaders = both.filter(({ elector }) => elector.isLeader());
  expect(leaders).toHaveLength(1);
  const held = await specOf("race");
  expect(held).toMatchObject({ leaseDurationSeconds: 60, leaseTransitions: 0 });
  expect(held.renewTime > held.acquireTime).toBe(true);

  await leaders[0]!.elector.release();
  expect(first.aborted).toBe(true);
  await Promise.all(terms);
  expect(await specOf("race")).toMatchObject({
    holderIdentity: held.holderIdentity === "a" ? "b" : "a",
    leaseTransitions: 1,
  });
});

it("steps down when cut off, before another takes over", async () => {
  const a = await candidate("cut", "a", { leaseDurationMs: 2000, renewDeadlineMs: 1500 });
  const b = await candidate("cut", "b");
  const term = await a.acquire();
  a.proxy.intercept = () => true;
  await b.acquire();
  expect([term.aborted, a.elector.isLeader()]).toEqual([true, false]);
  a.proxy.intercept = undefined;
  await a.elector.release();
  expect((await specOf("cut")).holderIdentity).toBe("b");
});

it("steps down on seeing another holder, but not for an edit or a deletion", async () => {
  const { acquire } = await candidate("taken", "a");
  const term = await acquire();
  await cluster.admin.delete(LEASES, key("taken"));
  await eventually(async () => expect(await specOf("taken")).toBeDefined());
  await cluster.admin.mergePatch(LEASES, key("taken"), { metadata: { labels: { edited: "yes" } } });
  const { renewTime } = await specOf("taken");
  await eventually(async () => expect((await specOf("taken")).renewTime).not.toBe(renewTime));
  expect(term.aborted).toBe(false);

  const deposed = once(term, "abort");
  await cluster.admin.mergePatch(LEASES, key("taken"), { spec: { holderIdentity: "b" } });
  await deposed;
  expect(term.reason.message).toContain('held by "b"');
});

it("knows on waking from a freeze, before any timer fires", async () => {
  const { elector, acquire } = await candidate("frozen", "a");
  const term = await acquire();
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 51_000);
  expect([elector.isLeader(), term.aborted]).toEqual([false, true]);
});

it("waits out a holder by its own clock, whatever time the lease gives", async () => {
  const spec = { holderIdentity: "slow-clock", leaseDurationSeconds: 60, renewTime: "2001-01-01T00:00:00.000000Z" };
  await cluster.admin.create(LEASES, {
    apiVersion: "coordination.k8s.io/v1",
    kind: "Lease",
    metadata: key("skew"),
    spec,
  });
  const { proxy, waiting, acquire } = await candidate("skew", "a");
  const term = acquire();
  await eventually(() => expect(proxy.seen.length).toBeGreaterThan(3));
  waiting.abort(new Error("shutting down"));
  await expect(term).rejects.toThrow("shutting down");
  expect(await specOf("skew")).toEqual(spec);
});
