import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE, Scenario } from "../scenario.ts";

const isUsage = ({ kind }) => kind === "ProviderConfigUsage";

function start(namespace?: string) {
  const s = new Scenario({ kind: "Group" }, namespace);
  onTestFinished(() => s.close());
  return s;
}

function usageReadsOf(s: Scenario) {
  const get = vi.spyOn(s.replicas.at(-1)!.client, "get");
  return () => get.mock.calls.filter(([resource]) => isUsage(resource));
}

test("a new object's usage is made without asking for it first", async () => {
  const s = start();
  const reads = usageReadsOf(s);
  const create = vi.spyOn(s.replicas[0]!.client, "create");
  await s.given();
  expect(create.mock.calls.filter(([resource]) => isUsage(resource))).toHaveLength(1);
  expect(reads()).toEqual([]);
});

test.each([undefined, "default"])(
  "a restart among many objects lists their usages, and still mends one that is unsound (namespace %s)",
  async (namespace) => {
    const s = start(namespace);
    const create = vi.spyOn(s.replicas[0]!.client, "create");
    const keys = Array.from({ length: 500 }, (_, index) => ({ name: `thing-${index}`, namespace }));
    for (const key of keys) s.create(key);
    await s.wait(MINUTE);
    const [usages] = create.mock.calls.find(([resource]) => isUsage(resource))!;
    const unsound = { name: s.peek(keys.at(-1)!)!.metadata.uid!, namespace };
    s.store.mergePatch(usages, unsound, { metadata: { finalizers: null } });

    s.restart();
    const reads = usageReadsOf(s);
    await s.wait(MINUTE);
    // The first few passes begin before the listing has come.
    expect(reads().length).toBeLessThan(50);
    expect(s.store.get(usages, unsound)!.metadata.finalizers).toHaveLength(1);
  },
);
