/** Values that are easily taken for none: empty text, and a time that is only a number. */
import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

function things(zero?: "value") {
  const members = { Name: "string!", Pattern: "string" };
  const bound = bindSmall(
    {
      fields: { pattern: "string" },
      operations: {
        Create: [members],
        GetThing: [{ Name: "string!" }, { ...members, Born: "number" }],
        Update: [members],
      },
    },
    {
      externalName: nameAsIdentifier("Name"),
      incarnation: "Born",
      ...{ create: "Create", read: "GetThing", update: "Update", notFound: ["Missing"] },
      fields: { pattern: { zero } },
    },
  );
  const aws: { thing?: object } = {};
  const s = new Scripted(bound, {
    Create: (input) => void (aws.thing = { ...input, Born: 1 }),
    Update: (input) => void Object.assign(aws.thing!, input),
    GetThing() {
      if (!aws.thing) throw refusal("Missing");
      return aws.thing;
    },
  });
  return { s, aws };
}

test.each([
  {
    zero: "value" as const,
    writes: [{ Create: { Name: "thing", Pattern: "" } }, { Update: { Name: "thing", Pattern: "" } }],
  },
  { zero: undefined, writes: [{ Create: { Name: "thing" } }] },
])("empty text is sent and put back only where it is a value: $zero", async ({ zero, writes }) => {
  const { s, aws } = things(zero);
  await s.apply({ pattern: "" });
  aws.thing = { ...aws.thing, Pattern: "ERROR" };
  await s.wait(PAST_A_POLL);
  expect([s.writes, s.conditions]).toMatchObject([writes, READY]);
  expect(s.writes[0]).toEqual(writes[0]);
});

test("a time in milliseconds tells a resource from a later namesake", async () => {
  const { s, aws } = things();
  await s.given({ pattern: "ours" });
  await s.wait(PAST_A_POLL);
  aws.thing = { Name: "thing", Pattern: "theirs", Born: 2 };
  await s.wait(PAST_A_POLL);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("another made since"), []]);
});
