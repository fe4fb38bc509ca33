/** A number, such as a port, that tells a resource from its neighbours. */
import { identifierFromProvider, templatedIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const byPort = bindSmall(
  {
    fields: { port: "number" },
    shapes: { Thing: { Id: "string", Port: "number" } },
    operations: {
      CreateThing: [{ Port: "number" }, { Thing: "Thing" }],
      DescribeThing: [{ Id: "string" }, { Thing: "Thing" }],
      ListThings: [{}, { Things: "list<Thing>" }],
      UpdateThing: [{ Id: "string", Port: "number" }],
    },
  },
  {
    externalName: identifierFromProvider("Id", { uniqueBy: "port" }),
    ...{ create: "CreateThing", read: "DescribeThing", list: "ListThings", update: "UpdateThing" },
  },
);

/** Every create lands, and its answer is lost. */
const withThings = (things: { Id: string; Port: number }[]) =>
  new Scripted(byPort, {
    CreateThing({ Port }) {
      things.push({ Id: "ours", Port });
      throw timeout();
    },
    DescribeThing: ({ Id }) => ({ Thing: things.find((each) => each.Id === Id) }),
    ListThings: () => ({ Things: things }),
  });

test("a port that a stranger has is not created again", async () => {
  const s = withThings([{ Id: "theirs", Port: 80 }]);
  await s.apply({ port: 80 });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining('with port "80" exists'), []]);
});

test("a lost create is found by its port", async () => {
  const s = withThings([{ Id: "theirs", Port: 80 }]);
  await s.apply({ port: 443 });
  expect([s.conditions, s.record.id, s.operations]).toMatchObject([READY, "ours", ["CreateThing"]]);
});

test.each([{ port: 80 }, {}])("a port in an external name may be left unset: %j", async (spec) => {
  const bound = bindSmall(
    {
      fields: { host: "string", port: "number" },
      operations: { AddThing: [{ Host: "string", Port: "number" }], GetThing: [{ Host: "string", Port: "number" }] },
    },
    {
      externalName: templatedIdentifier("{host}:{port}"),
      ...{ create: "AddThing", read: "GetThing", item: ".", notFound: ["Missing"] },
      fields: { port: { default: "" } },
    },
  );
  const s: Scripted = new Scripted(bound, {
    GetThing() {
      if (s.writes.length === 0) throw refusal("Missing");
    },
  });
  await s.apply({ host: "web", ...spec });
  expect([s.conditions, s.writes]).toEqual([
    expect.objectContaining(READY),
    [{ AddThing: { Host: "web", Port: spec.port } }],
  ]);
});
