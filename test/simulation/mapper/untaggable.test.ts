/** A resource that is older than its service's ARNs, by which the tag calls go. */
import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { CONFIGS } from "../world/world.ts";
import { PAST_A_POLL, READY, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const tags = { ResourceArn: "string!", Tags: "map<string>" };
const bound = bindSmall(
  {
    fields: { arn: { type: "string", computed: true }, tags: "map" },
    operations: {
      Create: [{ Name: "string!", Tags: tags.Tags }],
      GetThing: [{ Name: "string!" }, { Name: "string!", Arn: "string" }],
      ListTags: [{ ResourceArn: "string!" }, { Tags: tags.Tags }],
      Tag: [tags],
      Untag: [{ ResourceArn: "string!", TagKeys: "list<string>" }],
    },
    profile: { tags: { add: "Tag", remove: "Untag", list: "ListTags" } },
  },
  { externalName: nameAsIdentifier("Name"), create: "Create", read: "GetThing" },
);

test.each([
  { Arn: "arn:thing", writes: [{ Tag: { ResourceArn: "arn:thing", Tags: { team: "shop" } } }] },
  { Arn: undefined, writes: [] },
])("with the ARN $Arn, default tags cause $writes", async ({ Arn, writes }) => {
  let Tags = {};
  const s = new Scripted(bound, {
    GetThing: () => ({ Name: "thing", Arn }),
    ListTags({ ResourceArn }) {
      if (!ResourceArn) throw refusal();
      return { Tags };
    },
    Tag: (input) => void (Tags = input.Tags),
  });
  const config = s.store.get(CONFIGS.cluster, { name: "default" })!;
  const spec = { ...(config.spec as object), defaultTags: { tags: { team: "shop" } } };
  s.store.replace(CONFIGS.cluster, { ...config, spec });
  await s.apply({}, {}, 2 * PAST_A_POLL);
  expect(s.conditions).toMatchObject(READY);
  expect(s.writes).toEqual(writes);
});
