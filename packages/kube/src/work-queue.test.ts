import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { WorkQueue } from "./work-queue.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const takes = (ms: number) => () => new Promise<void>((resolve) => setTimeout(resolve, ms));

function setUp(workers: number, work: (key: string, signal: AbortSignal) => Promise<void> = takes(100), limits = {}) {
  const ran: string[] = [];
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const handler = (key: string, signal: AbortSignal) => {
    ran.push(key);
    return work(key, signal);
  };
  const queue = new WorkQueue({ workers, handler, log, ...limits });
  return { queue, ran, log };
}

it("merges keys, waits for start, and keeps to its workers", async () => {
  const { queue, ran } = setUp(2);
  for (const key of "abacb") queue.add(key);
  await pass(500);
  expect([ran, queue.depth]).toEqual([[], 3]);
  queue.start();
  await pass(40);
  expect([queue.depth, queue.active, queue.longestRunningMs]).toEqual([1, 2, 40]);
  await pass(500);
  expect([ran, queue.active, queue.longestRunningMs]).toEqual([["a", "b", "c"], 0, 0]);
});

it("runs a key added during its run once more, afterwards", async () => {
  const { queue, ran } = setUp(4);
  queue.start();
  queue.add("a");
  await pass(10);
  queue.add("a");
  queue.add("a");
  await pass(10);
  expect(ran).toEqual(["a"]);
  await pass(500);
  expect(ran).toEqual(["a", "a"]);
});

it("puts high priority first, promoting but never demoting", async () => {
  const { queue, ran } = setUp(1);
  for (const key of "ab") queue.add(key, { priority: "low" });
  for (const key of "cb") queue.add(key);
  queue.add("c", { priority: "low" });
  queue.start();
  await pass(1000);
  expect(ran).toEqual(["c", "b", "a"]);
});

it("does not starve low priority", async () => {
  const { queue, ran } = setUp(1);
  queue.add("low", { priority: "low" });
  for (let i = 0; i < 50; i++) queue.add(String(i));
  queue.start();
  await pass(10_000);
  expect(ran.indexOf("low")).toBe(9);
});

it("keeps a key's earliest timer, until cancelled", async () => {
  const { queue, ran } = setUp(4);
  queue.start();
  for (const ms of [5000, 1000, 3000]) queue.addAfter("a", ms);
  queue.addAfter("b", 1000);
  queue.cancel("b");
  queue.addAfter("next year", 365 * 86_400_000);
  await pass(990);
  expect(ran).toEqual([]);
  await pass(20);
  expect(ran).toEqual(["a"]);
  await pass(60_000);
  expect(ran).toEqual(["a"]);
});

it("retries a throwing handler ever more slowly, and afresh after a success", async () => {
  const results = [false, false, false, true, false, true];
  const { queue, ran, log } = setUp(1, () => (results.shift() ? Promise.resolve() : Promise.reject(new Error("bug"))));
  queue.start();
  for (const runs of [4, 6]) {
    queue.add("a");
    await pass(60_000);
    expect(ran).toHaveLength(runs);
  }
  const doublings = log.error.mock.calls.map(([, { retryMs }]) => Math.floor(Math.log2(retryMs / 1000)));
  expect(doublings).toEqual([0, 1, 2, 0]);
});

it.each([
  [100, false],
  [60_000, true],
])("on stop, lets a handler of %i ms have its grace and starts no more", async (ms, aborted) => {
  const signals: AbortSignal[] = [];
  const { queue, ran } = setUp(1, (_, signal) => {
    signals.push(signal);
    return takes(ms)();
  });
  queue.start();
  for (const key of "ab") queue.add(key);
  queue.addAfter("c", 50);
  await pass(10);
  const stopped = vi.fn();
  void queue.stop(1000).then(stopped);
  queue.add("d");
  await pass(50);
  expect(stopped).not.toHaveBeenCalled();
  await pass(aborted ? 1000 : 50);
  expect(stopped).toHaveBeenCalled();
  await pass(120_000);
  expect([ran, signals[0]!.aborted, vi.getTimerCount()]).toEqual([["a"], aborted, 0]);
});

it("takes 10,000 keys in order, batch after batch", async () => {
  const { queue, ran } = setUp(50, () => Promise.resolve());
  const keys = Array.from({ length: 10_000 }, (_, i) => `key-${i}`);
  queue.start();
  for (let round = 0; round < 2; round++) {
    for (const key of keys) queue.add(key);
    await vi.runAllTimersAsync();
  }
  expect(ran).toEqual([...keys, ...keys]);
});

it("keeps workers free of low-priority keys, and knows which runs are urgent", async () => {
  const ran: string[] = [];
  const handler = (key: string) => (ran.push(key), takes(100)());
  const queue = new WorkQueue({ workers: 3, lowPriorityWorkers: 2, handler, log: setUp(1).log });
  for (const key of "abcd") queue.add(key, { priority: "low" });
  queue.start();
  await pass(10);
  queue.add("edit");
  queue.add("b");
  await pass(10);
  expect(ran).toEqual(["a", "b", "edit"]);
  expect(ran.map((key) => queue.isUrgent(key))).toEqual([false, true, true]);
  await pass(500);
  expect(ran.toSorted()).toEqual(["a", "b", "b", "c", "d", "edit"]);
});

const keys = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const countOf = (ran: string[], prefix: string) => ran.filter((key) => key.startsWith(prefix)).length;

it("puts medium priority between the others, and only ever raises a key", async () => {
  const { queue, ran } = setUp(1);
  for (const key of "abc") queue.add(key, { priority: "low" });
  for (const key of "dc") queue.add(key, { priority: "medium" });
  queue.add("e");
  queue.add("e", { priority: "medium" });
  queue.add("d", { priority: "low" });
  queue.start();
  await pass(1000);
  expect(ran.join("")).toBe("edcab");
});

it("starves neither of the lower priorities", async () => {
  const { queue, ran } = setUp(1, takes(1));
  for (const priority of ["high", "medium", "low"] as const) {
    for (const key of keys(priority, 200)) queue.add(key, { priority });
  }
  queue.start();
  await pass(5000);
  expect(["high", "medium", "low"].map((prefix) => countOf(ran.slice(0, 100), prefix))).toEqual([90, 9, 1]);
});

it("keeps workers from polls for medium priority, and from both for an edit", async () => {
  const { queue, ran } = setUp(10, takes(1000), { lowPriorityWorkers: 4 });
  queue.start();
  for (const key of keys("low", 20)) queue.add(key, { priority: "low" });
  await pass(100);
  for (const key of keys("medium", 20)) queue.add(key, { priority: "medium" });
  await pass(100);
  for (const key of keys("high", 20)) queue.add(key);
  await pass(100);
  expect(["low", "medium", "high"].map((prefix) => countOf(ran, prefix))).toEqual([4, 3, 3]);
});

it("runs fewer polls for as long as an edit runs", async () => {
  const work = (key: string) => takes(key === "edit" ? 1000 : 100)();
  const { queue } = setUp(20, work, { lowPriorityWorkers: 8, yieldingWorkers: 2 });
  for (const key of keys("low", 200)) queue.add(key, { priority: "low" });
  queue.start();
  await pass(50);
  expect(queue.active).toBe(8);
  queue.add("edit");
  await pass(300);
  expect(queue.active).toBe(3);
  await pass(820);
  expect(queue.active).toBe(8);
});
