/** A setting that is named after its account, and that others may have set first. */
import { settingOfAccount } from "@hawser/binding";
import { ANNOTATIONS, externalNameOf } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const ACCOUNT = "111111111111";
const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });

function account(Level: string) {
  const aws = { Level };
  const bound = bindSmall(
    { fields: { level: "string" }, operations: { Put: [{ Level: "string" }], GetLevel: [{}, { Level: "string" }] } },
    {
      externalName: settingOfAccount("level", { isAccountId: true }),
      ...{ create: "Put", read: "GetLevel", item: ".", update: "Put", delete: "Put", deleteWith: { Level: "off" } },
      hooks: { isSet: (resource: any) => resource.Level !== "off" },
    },
  );
  return { aws, s: new Scripted(bound, { Put: (input) => void Object.assign(aws, input), GetLevel: () => aws }) };
}

test("the external name is the account's id", async () => {
  const { s, aws } = account("off");
  await s.apply({ level: "high" });
  expect([s.conditions, externalNameOf(s.peek(s.key)!), aws.Level]).toMatchObject([READY, ACCOUNT, "high"]);
});

test("another account's id is refused, and nothing is written then or on deletion", async () => {
  const { s } = account("low");
  await s.apply({ level: "high" }, named("222222222222"));
  expect(s.conditions.Synced).toContain(`222222222222, but the ProviderConfig leads to account ${ACCOUNT}`);
  await s.remove();
  expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
});

test.for(["000000000000", "made-by-a-composition"])("%s names no other account, and is taken", async (name) => {
  const { s, aws } = account("low");
  await s.apply({ level: "high" }, named(name));
  expect([s.conditions, s.record.id, aws.Level]).toMatchObject([READY, ACCOUNT, "high"]);
});

test("a stranger's value stays until the external name says to take it over", async () => {
  const { s, aws } = account("low");
  await s.apply({ level: "high" }, {}, PAST_A_POLL);
  expect(s.conditions.Synced).toMatch(new RegExp(`already set, and not by this object.*external-name to ${ACCOUNT}`));
  expect(s.writes).toEqual([]);
  await s.annotate(named(ACCOUNT).annotations);
  expect([s.conditions, aws.Level]).toMatchObject([READY, "high"]);
});

test("deleting an object that was refused resets nothing", async () => {
  const { s } = account("low");
  await s.apply({ level: "high" });
  await s.remove();
  expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
});

test.for([
  ["landed", 1],
  ["never arrived", 2],
] as const)("a create with no answer that %s is not taken for a stranger's", async ([fate, writes]) => {
  const { s, aws } = account("off");
  const put = s.script.Put!;
  s.script.Put = (input) => {
    s.script.Put = put;
    if (fate === "landed") put(input);
    throw timeout();
  };
  await s.apply({ level: "high" }, {}, PAST_A_POLL);
  expect([s.conditions, aws.Level, s.writes.length]).toMatchObject([READY, "high", writes]);
});

test("a value that somebody resets is drift, and the object may ask for the unset one", async () => {
  const { s, aws } = account("off");
  await s.given({ level: "high" });
  aws.Level = "off";
  await s.wait(PAST_A_POLL);
  await s.edit({ level: "off" }, 2 * PAST_A_POLL);
  expect(s.writes).toEqual([{ Put: { Level: "high" } }, { Put: { Level: "off" } }]);
  expect([s.conditions.Synced, s.conditions.Recreated]).toEqual([READY.Synced, undefined]);
});
