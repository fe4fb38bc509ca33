import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { PollBatch } from "../kind.ts";
import { PollBatcher } from "./poll-batcher.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const POLL_MS = 60_000;

/** Each object comes back for another poll, as the controller has it do. */
function setUp(size: number) {
  const polls: { key: string; at: number; batch: PollBatch | undefined }[] = [];
  const onGiveUp = vi.fn();
  const enter = (key: string, delay = POLL_MS * (0.95 + 0.1 * Math.random())) =>
    batcher.add(key, { group: key.split("/")[0]!, subject: key }, delay);
  const batcher: PollBatcher = new PollBatcher({
    size,
    onGiveUp,
    onDue(key, batch) {
      polls.push({ key, at: performance.now(), batch });
      setTimeout(() => enter(key), 5);
    },
  });
  return { batcher, polls, enter, onGiveUp };
}

it("fills batches with objects that came at any time, and polls none late or much too often", () => {
  const { polls, enter } = setUp(100);
  for (let index = 0; index < 1000; index++) enter(`a/${index}`, Math.random() * POLL_MS);
  vi.advanceTimersByTime(3 * POLL_MS);
  const steady = polls.length;
  vi.advanceTimersByTime(10 * POLL_MS);
  const later = polls.slice(steady);
  expect(new Set(later.map(({ batch, key, at }) => batch ?? `${key} ${at}`)).size / later.length).toBeLessThan(0.015);
  expect(later.length).toBeLessThan(11_500);
  expect(Math.max(...later.map(({ batch }) => batch?.subjects.length ?? 1))).toBe(100);

  const last = new Map<string, number>();
  for (const { key, at } of polls) {
    expect(at - (last.get(key) ?? at)).toBeLessThanOrEqual(1.05 * POLL_MS + 10);
    last.set(key, at);
  }
  expect(last.size).toBe(1000);
});

it("keeps groups apart, and gives a lone object no batch", () => {
  const { polls, enter } = setUp(Infinity);
  for (const key of ["a/1", "b/1", "a/2"]) enter(key, 1000);
  vi.advanceTimersByTime(1001);
  expect(polls.map(({ key, batch }) => [key, batch?.subjects])).toEqual([
    ["a/1", ["a/1", "a/2"]],
    ["a/2", ["a/1", "a/2"]],
    ["b/1", undefined],
  ]);
});

it("does not drag objects along with one that is polled far more often", () => {
  const { polls, enter } = setUp(100);
  enter("a/slow", POLL_MS);
  enter("a/fast", 1000);
  vi.advanceTimersByTime(1001);
  expect(polls.map(({ key }) => key)).toEqual(["a/fast"]);
});

it("expedites those that wait, forgets those that leave, and then holds no timer", () => {
  const { batcher, polls, enter } = setUp(100);
  for (const key of ["a/1", "a/2", "a/3"]) enter(key);
  batcher.remove("a/3");
  expect(["a/1", "a/2", "a/3"].map((key) => batcher.expedite(key))).toEqual([true, true, false]);
  vi.advanceTimersByTime(10);
  expect(polls.map(({ batch }) => batch?.subjects.length)).toEqual([2, 2]);
  for (const key of ["a/1", "a/2"]) batcher.remove(key);
  expect(vi.getTimerCount()).toBe(0);
});

it("does without batches for an hour in a group that gave up, and in no other", () => {
  const { polls, enter, onGiveUp } = setUp(100);
  for (const key of ["a/1", "a/2", "b/1", "b/2"]) enter(key, 0);
  vi.advanceTimersByTime(1);
  for (const { batch } of polls.splice(0).slice(0, 2)) batch!.giveUp("denied");
  vi.advanceTimersByTime(59 * POLL_MS);
  expect(polls.filter(({ key, batch }) => key.startsWith("a") === (batch !== undefined))).toEqual([]);
  vi.advanceTimersByTime(4 * POLL_MS);
  expect(polls.findLast(({ key }) => key === "a/1")!.batch).toBeDefined();
  expect(onGiveUp.mock.calls).toEqual([["a", "denied"]]);
});
