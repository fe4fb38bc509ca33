import { expect, it } from "vitest";
import { Backoff } from "./backoff.ts";

const limits = { baseMs: 1000, maxMs: 60_000 };

it("doubles for each key alone, until reset", () => {
  const backoff = new Backoff();
  const doublings = (key: string) => Math.floor(Math.log2(backoff.next(key, limits) / 1000));
  expect(["a", "a", "b", "a"].map(doublings)).toEqual([0, 1, 0, 2]);
  backoff.reset("a");
  expect(["a", "b"].map(doublings)).toEqual([0, 1]);
});

it("stays within its limits for ever, and still jitters at the top", () => {
  const backoff = new Backoff();
  const delays = Array.from({ length: 2000 }, () => backoff.next("a", limits));
  expect(delays.filter((ms) => !(ms >= 1000 && ms <= 60_000))).toEqual([]);
  expect(new Set(delays.slice(-100)).size).toBeGreaterThan(1);
});
