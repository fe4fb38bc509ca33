import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { bindEntry, scriptedEntries, SPEC } from "./entries.ts";
import { READY, timeout } from "./scripted.ts";

test("an item is recorded by its true id, and named as the hook says", async () => {
  const { s } = scriptedEntries();
  await s.apply(SPEC);
  expect([s.record.id, s.peek(s.key)!.metadata.annotations![ANNOTATIONS.externalName]]).toEqual(["www/a", "WWW/a"]);
});

test("an item that is there in another spelling is not overwritten", async () => {
  const { s, entries } = scriptedEntries();
  entries.set("www/a", { Name: "www", Sort: "a", Value: "theirs" });
  await s.apply(SPEC);
  expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("this object did not create it")]);
});

test("an edit of a field of the id replaces the item in one write, even if the answer is lost", async () => {
  const { s, entries } = scriptedEntries();
  await s.given(SPEC);
  const put = s.script.Put!;
  s.script.Put = (input) => {
    put(input);
    throw timeout();
  };
  await s.edit({ sort: "b" });
  expect(s.writes).toEqual([{ Put: { List: "l", Name: "WWW", Sort: "b", Value: "ours", Replaces: "www/a" } }]);
  expect([[...entries.keys()], s.record.id, s.record.leftovers]).toEqual([["www/b"], "www/b", undefined]);
  expect(s.conditions).toMatchObject(READY);
});

test("the build refuses an item that no hook gives an id", () => {
  expect(() => bindEntry({ hooks: { create: undefined as never } })).toThrow("needs a read hook and a create hook");
});
