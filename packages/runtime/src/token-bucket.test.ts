import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { TokenBucket } from "./token-bucket.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp(perSecond: number, burst: number) {
  const bucket = new TokenBucket({ perSecond, burst });
  const granted: string[] = [];
  const claim = (name: string, rank = () => 0, signal?: AbortSignal) =>
    bucket.take({ rank, signal }).then(() => granted.push(name));
  const flood = (count: number, name = "x", rank = 0) => Array.from({ length: count }, () => claim(name, () => rank));
  return { bucket, granted, claim, flood };
}

it("lets a burst through, and then keeps to its rate", async () => {
  const { granted, flood } = setUp(10, 40);
  void flood(1000);
  await vi.advanceTimersByTimeAsync(0);
  expect(granted).toHaveLength(40);
  await vi.advanceTimersByTimeAsync(10_050);
  expect(granted).toHaveLength(140);
});

it("saves up no more than a burst", async () => {
  const { granted, flood } = setUp(10, 5);
  await vi.advanceTimersByTimeAsync(60_000);
  void flood(100);
  await vi.advanceTimersByTimeAsync(0);
  expect(granted).toHaveLength(5);
});

it("serves the lowest rank first, also one that fell while it waited, and starves none", async () => {
  const { granted, claim, flood } = setUp(1, 1);
  let rank = 2;
  void flood(3, "poll", 2);
  void claim("promoted", () => rank);
  void flood(20, "edit", 1);
  rank = 0;
  await vi.advanceTimersByTimeAsync(10_050);
  expect(granted).toEqual(["poll", "promoted", ...Array(8).fill("edit"), "poll"]);
});

it("takes nothing for a claim that is withdrawn", async () => {
  const { granted, claim } = setUp(1, 1);
  const abort = new AbortController();
  void claim("first");
  const withdrawn = claim("withdrawn", () => 0, abort.signal);
  void claim("last");
  abort.abort(new Error("stop"));
  await expect(withdrawn).rejects.toThrow("stop");
  await vi.advanceTimersByTimeAsync(1010);
  expect([granted, vi.getTimerCount()]).toEqual([["first", "last"], 0]);
});

it("halves its rate once for a wave of refusals, and recovers", async () => {
  const { bucket, granted, flood } = setUp(100, 100);
  for (let refusals = 0; refusals < 20; refusals++) bucket.slowDown();
  void flood(3000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(granted.length).toBeCloseTo(51, -0.7);
  await vi.advanceTimersByTimeAsync(15_000);
  const before = granted.length;
  await vi.advanceTimersByTimeAsync(1000);
  expect(granted.length - before).toBeCloseTo(100, -0.7);
});

it("foretells a wait from the claims that would go first", () => {
  const { bucket, flood } = setUp(2, 1);
  void flood(5, "write", 0);
  void flood(50, "read", 1);
  expect(bucket.delayFor(0)).toBe(2500);
});
