import { expect, test } from "vitest";
import { scriptedEntries, SPEC } from "./entries.ts";
import { READY, timeout } from "./scripted.ts";

const overwriting = () => scriptedEntries({ overwritesWhen: ({ value }) => value === "ours" });

test("a create that may overwrite replaces a stranger's, and is sent again if it was lost on the way", async () => {
  const { s, entries } = overwriting();
  entries.set("www/a", { Name: "www", Sort: "a", Value: "theirs" });
  const put = s.script.Put!;
  s.script.Put = () => {
    s.script.Put = put;
    throw timeout();
  };
  await s.apply(SPEC);
  expect([s.operations, entries.get("www/a").Value]).toEqual([["Put", "Put"], "ours"]);
  expect(s.conditions).toMatchObject(READY);
});

test("it does not replace what another object holds, however that spells it", async () => {
  const { s } = overwriting();
  s.create({ name: "holder" }, { forProvider: { ...SPEC, name: "www", value: "held" } });
  await s.wait();
  await s.apply(SPEC);
  expect([s.operations, s.conditions.Synced]).toEqual([["Put"], expect.stringContaining('held by Api "holder"')]);
});
