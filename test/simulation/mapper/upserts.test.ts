/** Kinds whose update is the call that creates. */
import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const thing = { Name: "string!", Colour: "string", Label: "string" };
const bound = bindSmall(
  {
    fields: { region: "string", id: { type: "string", computed: true }, colour: "string", label: "string" },
    operations: {
      PutThing: [thing],
      GetThing: [{ Name: "string!" }, { Thing: "Thing" }],
      DeleteThing: [{ Name: "string!" }],
    },
    shapes: { Thing: thing },
  },
  {
    externalName: nameAsIdentifier("Name"),
    create: "PutThing",
    read: "GetThing",
    update: "PutThing",
    updateReplaces: true,
    delete: "DeleteThing",
  },
);

function things(Thing?: object) {
  const aws = { Thing };
  const s = new Scripted(bound, {
    GetThing: () => aws,
    PutThing: (input) => void (aws.Thing = input),
    DeleteThing: () => void (aws.Thing = undefined),
  });
  return { s, aws };
}

test("an update that got no answer cannot bring back a deleted resource", async () => {
  const { s, aws } = things();
  await s.given({ colour: "red" });
  s.script.PutThing = () => {
    throw timeout();
  };
  await s.edit({ colour: "blue" }, 100);
  expect(s.operations).toEqual(["PutThing"]);
  await s.remove(20_000);
  aws.Thing = s.writes[0].PutThing;
  await s.wait();
  expect([aws.Thing, s.peek(s.key)]).toEqual([undefined, undefined]);
});

test("a new value that AWS refuses holds back no other change", async () => {
  const { s, aws } = things();
  await s.given({ colour: "red" });
  s.script.PutThing = (input) => {
    if (input.Label) throw refusal();
    aws.Thing = input;
  };
  await s.edit({ colour: "blue", label: "bad" });
  expect(aws.Thing).toEqual({ Name: "thing", Colour: "blue" });
  expect(s.conditions.Synced).toContain("not applied: label");
});

test("an object that adopts a namesake says once what it overwrites", async () => {
  const { s } = things({ Name: "thing", Colour: "green" });
  await s.apply({ colour: "red" }, {}, PAST_A_POLL);
  await s.edit({ colour: "blue" });
  expect(s.conditions).toMatchObject(READY);
  expect(s.told("OverwritingExternalResource")).toEqual([expect.stringContaining('colour (was "green")')]);
});

test.each([
  ["adopts a namesake as it is", { Name: "thing", Colour: "red" }],
  ["made its resource", undefined],
])("an object that %s repairs drift with no such warning", async (_what, Thing) => {
  const { s, aws } = things(Thing);
  await s.given({ colour: "red" });
  aws.Thing = { Name: "thing", Colour: "green" };
  await s.wait(2 * PAST_A_POLL);
  expect([s.operations, s.told("OverwritingExternalResource")]).toEqual([["PutThing"], []]);
});
