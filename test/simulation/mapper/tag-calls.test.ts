import { afterCreate, nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { READY, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const subject = { ResourceType: "enum!", ResourceId: "string!" };
const bound = bindSmall(
  {
    fields: { tags: "map" },
    operations: {
      Create: [{ Name: "string!" }],
      GetThing: [{ Name: "string!" }, { Name: "string" }],
      ChangeTags: [{ ...subject, AddTags: "list<Tag>", RemoveTagKeys: "list<string>" }],
      ListTags: [subject, { ResourceTagSet: "TagSet" }],
    },
    shapes: { Tag: { Key: "string", Value: "string" }, TagSet: { Tags: "list<Tag>" } },
    profile: { tags: { add: "ChangeTags", remove: "ChangeTags", list: "ListTags", by: "externalName", perCall: 2 } },
  },
  {
    ...{ externalName: nameAsIdentifier("Name"), create: "Create", read: "GetThing", notFound: ["Gone"] },
    tagCalls: { with: { ResourceType: "thing" } },
    fields: { tags: { create: afterCreate } },
  },
);

test("tag calls carry their fixed input, and no more tags than one call takes", async () => {
  const tags = new Map<string, string>();
  const s: Scripted = new Scripted(bound, {
    GetThing({ Name }) {
      if (!s.operations.includes("Create")) throw refusal("Gone");
      return { Name };
    },
    ListTags({ ResourceType }) {
      if (ResourceType !== "thing") throw refusal();
      return { ResourceTagSet: { Tags: [...tags].map(([Key, Value]) => ({ Key, Value })) } };
    },
    ChangeTags({ AddTags = [], RemoveTagKeys = [] }) {
      for (const { Key, Value } of AddTags) tags.set(Key, Value);
      for (const key of RemoveTagKeys) tags.delete(key);
    },
  });
  await s.apply({ tags: { a: "1", b: "2", c: "3", d: "4" } });
  await s.edit({ tags: { a: null, b: null, c: null } });

  const sent = s.writes.flatMap(({ ChangeTags }) => ChangeTags ?? []);
  expect(new Set(sent.map(({ ResourceType }) => ResourceType))).toEqual(new Set(["thing"]));
  expect(Math.max(...sent.map(({ AddTags, RemoveTagKeys }) => (AddTags ?? RemoveTagKeys).length))).toBe(2);
  expect([...tags.keys()].filter((key) => key.length === 1)).toEqual(["d"]);
  expect(s.conditions).toMatchObject(READY);
});
