import { afterCreate, byPartialListing, nameAsIdentifier, via } from "@hawser/binding";
import { describe, expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const Name = "string!";
const Thing = { Name: "string", Trust: "string", Boundary: "string" };
const SPEC = { trust: "ours", boundary: "ours", policy: "ours" };
const NAMES = "abcdefgh".split("");

const bindThing = (shows = ["Trust"]) =>
  bindSmall(
    {
      fields: { trust: "string", boundary: "string", policy: "string" },
      operations: {
        ...{ Create: [{ ...Thing, Name }], Update: [{ ...Thing, Name }], Delete: [{ Name }] },
        ...{ GetThing: [{ Name }, { Thing: "Thing" }], ListThings: [{}, { Things: "list<Thing>" }] },
        ...{ GetPolicy: [{ Name }, { Policy: "string" }], PutPolicy: [{ Name, Policy: "string!" }] },
      },
      shapes: { Thing },
    },
    {
      externalName: nameAsIdentifier("Name"),
      ...{ create: "Create", read: "GetThing", update: "Update", delete: "Delete", notFound: ["NotFound"] },
      bulk: byPartialListing("ListThings", "Things", { shows }),
      fields: { policy: { create: afterCreate, read: via("GetPolicy", "Policy"), update: via("PutPolicy") } },
    },
  );

async function setUp() {
  const things = new Map<string, any>();
  const reads: string[] = [];
  const read = (operation: string, name: string) => {
    reads.push(operation);
    if (!things.has(name)) throw refusal("NotFound");
    return things.get(name);
  };
  const put = (input) => void things.set(input.Name, { ...things.get(input.Name), ...input });
  const s = new Scripted(bindThing(), {
    ...{ Create: put, Update: put, PutPolicy: put },
    GetThing: ({ Name }) => ({ Thing: { ...read("GetThing", Name), Policy: undefined } }),
    GetPolicy: ({ Name }) => ({ Policy: read("GetPolicy", Name).Policy }),
    ListThings: () => ({ Things: [...things.values()].map(({ Name, Trust }) => ({ Name, Trust })) }),
  });
  for (const name of NAMES) s.create({ name }, { forProvider: SPEC });
  await s.wait(2 * PAST_A_POLL);
  reads.length = 0;
  s.writes = [];
  return { s, things, reads };
}

describe("a kind with a partial listing", () => {
  test("makes each of its own reads in one poll of eight, and writes nothing", async () => {
    const { s, reads } = await setUp();
    await s.wait(16 * 10 * MINUTE);
    const polls = 16 * NAMES.length;
    for (const operation of ["GetThing", "GetPolicy"]) {
      expect(reads.filter((each) => each === operation).length / polls).toBeCloseTo(1 / 8, 1);
    }
    expect(s.writes).toEqual([]);
  });

  test("sees by the next poll that a resource has gone, or that a listed member has changed or is unset", async () => {
    const { s, things } = await setUp();
    things.delete("a");
    things.get("b").Trust = "theirs";
    delete things.get("c").Trust;
    await s.wait(PAST_A_POLL);
    expect(["a", "b", "c"].map((name) => things.get(name)?.Trust)).toEqual(["ours", "ours", "ours"]);
  });

  test.each(["Boundary", "Policy"])(
    "sees within eight polls that %s has changed, and mends it once",
    async (member) => {
      const { s, things } = await setUp();
      for (const thing of things.values()) thing[member] = "theirs";
      await s.wait(8 * PAST_A_POLL);
      expect(new Set([...things.values()].map((thing) => thing[member]))).toEqual(new Set(["ours"]));
      await s.wait(8 * PAST_A_POLL);
      expect(s.writes).toHaveLength(NAMES.length);
    },
  );

  test("reads all afresh for an edit, and never goes back to what it had kept", async () => {
    const { s, things, reads } = await setUp();
    things.get("a").Policy = "theirs";
    s.patch({ name: "a" }, { spec: { forProvider: { boundary: "new" } } });
    await s.wait(MINUTE);
    expect(things.get("a")).toMatchObject({ Boundary: "new", Policy: "ours" });
    expect(reads).toContain("GetPolicy");
    const { resourceVersion } = s.peek({ name: "a" })!.metadata;
    await s.wait(9 * PAST_A_POLL);
    expect(s.peek({ name: "a" })!.metadata.resourceVersion).toBe(resourceVersion);
  });

  test("is refused by the build if the listing lacks what it is said to show", () => {
    expect(() => bindThing(["Colour"])).toThrow("bulk needs Colour in the Things of ListThings");
  });
});
