import { expect, test, vi } from "vitest";
import { Selectors } from "./selectors.ts";
import { Wakeups } from "./wakeups.ts";

test("a subscriber is woken for the topics of its latest pass, until it is closed", () => {
  const wakeups = new Wakeups();
  const woken: string[] = [];
  const a = wakeups.subscriber(() => woken.push("a"));
  const b = wakeups.subscriber(() => woken.push("b"));
  for (const subscriber of [a, a, b]) subscriber.watch("x");
  wakeups.notify("x");
  a.renew();
  a.watch("y");
  wakeups.notify("x");
  b.close();
  b.watch("y");
  wakeups.notify("y");
  expect(woken).toEqual(["a", "b", "b", "a"]);
  expect(wakeups.countSubscribers("x")).toBe(0);
});

test("a live query outlasts the pruning of abandoned ones", () => {
  const wakeups = new Wakeups();
  const selectors = new Selectors(wakeups, "Widget");
  const wake = vi.fn();
  selectors.subscribe({ labels: { tier: "web", app: "a" } }, wakeups.subscriber(wake));
  const fickle = wakeups.subscriber(vi.fn());
  for (let turn = 0; turn < 200; turn++) {
    fickle.renew();
    selectors.subscribe({ labels: { app: "a", turn: String(turn) } }, fickle);
  }
  const labelled = (labels: Record<string, string>) => ({ apiVersion: "", kind: "", metadata: { name: "w", labels } });
  selectors.notify([labelled({ app: "a" })]);
  expect(wake).not.toHaveBeenCalled();
  selectors.notify([labelled({ app: "a", tier: "web" }), labelled({ app: "a", tier: "web", more: "x" })]);
  expect(wake).toHaveBeenCalledTimes(1);
});
