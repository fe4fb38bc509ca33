import { byReadMany } from "@hawser/binding";
import { expect, test, vi } from "vitest";
import { bindEntry, scriptedEntries, SPEC } from "./entries.ts";
import { PAST_A_POLL } from "./scripted.ts";

test("the polls of one parent share one run of the hook, and what it leaves out is read by itself", async () => {
  const readMany = vi.fn((_context: unknown, ids: readonly string[]) =>
    Promise.resolve(ids.filter((id) => id !== "c/a").map((EntryId) => ({ ...entries.get(EntryId), EntryId }))),
  );
  const { s, entries } = scriptedEntries({ bulk: byReadMany, hooks: { readMany } });
  for (const name of ["a", "b", "c"]) s.create({ name }, { forProvider: { ...SPEC, name } });
  await s.wait();
  const singleReads = vi.spyOn(s.script, "ListEntries");
  readMany.mockClear();
  await s.wait(2 * PAST_A_POLL);
  expect(readMany.mock.lastCall?.[1].toSorted()).toEqual(["a/a", "b/a", "c/a"]);
  expect(singleReads).toHaveBeenCalledTimes(readMany.mock.calls.length);
});

test("the build refuses byReadMany without its hook", () => {
  expect(() => bindEntry({ bulk: byReadMany })).toThrow("byReadMany and the readMany hook go together");
});
