import { identifierFromProvider } from "@hawser/binding";
import { expect, test } from "vitest";
import { MINUTE, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const bind = (Thing: Record<string, string> = { Id: "string", Reference: "string" }) =>
  bindSmall(
    {
      fields: {},
      operations: {
        Create: [{ Reference: "string!" }, { Thing: "Thing" }],
        GetThing: [{ Id: "string!" }, { Thing: "Thing" }],
        ListThings: [{}, { Things: "list<Thing>" }],
      },
      shapes: { Thing },
    },
    {
      ...{ externalName: identifierFromProvider("Id"), token: "reference", idempotencyToken: "Reference" },
      ...{ create: "Create", read: "GetThing", list: "ListThings", notFound: ["Gone"] },
    },
  );

/** The answer to the first create is lost, after `meanwhile`. */
function losingFirstAnswer(meanwhile: (things: any[]) => unknown = () => undefined) {
  const things = [{ Id: "theirs", Reference: `hw-${"f".repeat(32)}` }];
  const [spent, read] = [new Set<string>(), new Set<string>()];
  const s = new Scripted(bind(), {
    Create({ Reference }) {
      if (spent.has(Reference)) throw refusal("AlreadyExists");
      const Thing = { Id: `t${spent.add(Reference).size}`, Reference };
      things.push(Thing);
      if (spent.size > 1) return { Thing };
      meanwhile(things);
      throw timeout();
    },
    GetThing({ Id }) {
      read.add(Id);
      return { Thing: things.find((thing) => thing.Id === Id) };
    },
    ListThings: () => ({ Things: things }),
  });
  return { s, things, read };
}

test("a lost create is found by its reference, without reading its neighbours", async () => {
  const { s, read } = losingFirstAnswer();
  await s.apply();
  expect([s.operations, s.record.id, [...read]]).toEqual([["Create"], "t1", ["t1"]]);
  expect(s.conditions).toMatchObject(READY);
});

test("a reference that was spent on a resource since deleted gives way to a new one", async () => {
  const { s, things } = losingFirstAnswer((all) => all.pop());
  await s.apply({}, {}, 20 * MINUTE);
  expect(things.map(({ Id }) => Id)).toEqual(["theirs", "t2"]);
  expect(s.conditions).toMatchObject(READY);
});

test("the build refuses a reference that the read does not show", () => {
  expect(() => bind({ Id: "string" })).toThrow("a reference needs an idempotencyToken that GetThing returns");
});
