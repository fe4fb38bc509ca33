import { expect, test } from "vitest";
import { withTags } from "./gather.ts";

const toKey = { path: ["targetKeyId"], target: { family: "kms", kind: "Key" } };

const resource = (kind: string, externalName: string, table: object, found: object = {}, parent?: object): any => ({
  bound: { table: { family: "kms", kind, references: [], ...table } },
  found: { externalName, tags: {}, atProvider: {}, ...found },
  parent,
});
const key = (id: string, team: string) => resource("Key", id, { tags: {} }, { tags: { team } });
const alias = (name: string, targetKeyId?: string) =>
  resource("Alias", name, { references: [toKey] }, { atProvider: { targetKeyId } });

const [shop, bank] = [key("shop", "shop"), key("bank", "bank")];
const all = [
  ...[shop, bank, alias("to-shop", "shop"), alias("to-bank", "bank"), alias("to-nothing")],
  ...[resource("Grant", "of-shop", {}, {}, shop), resource("Grant", "of-bank", {}, {}, bank)],
  resource("Replica", "untagged", { tags: {}, references: [toKey] }, { atProvider: { targetKeyId: "shop" } }),
];

test("what cannot have tags goes by its parent's, or by those of what it refers to", () => {
  const chosen = withTags(all, [{ key: "team", value: "shop" }]);
  expect(chosen.map(({ found }) => found.externalName)).toEqual(["shop", "to-shop", "of-shop"]);
});

test("with no tag asked for, everything is taken", () => {
  expect(withTags(all, [])).toEqual(all);
});
