import { expect, test } from "vitest";
import { accessDocument, sameLifecycle } from "./documents.ts";

const rule = (rulePriority: number, selection: object) => ({ rulePriority, selection, action: { type: "expire" } });
const policy = (...rules: object[]) => JSON.stringify({ rules });
const tagged = { tagStatus: "tagged", tagPrefixList: ["dev", "pr"], countNumber: 5 };
const untagged = { tagStatus: "untagged", countNumber: 1 };
const ours = policy(rule(1, tagged), rule(2, untagged));

test.for([
  ["rules in another order", policy(rule(2, untagged), rule(1, tagged)), true],
  ["tags in another order", policy(rule(1, { ...tagged, tagPrefixList: ["pr", "dev"] }), rule(2, untagged)), true],
  ["keys in another order", policy(rule(1, tagged), rule(2, { countNumber: 1, tagStatus: "untagged" })), true],
  ["an empty list", policy(rule(1, tagged), rule(2, { ...untagged, tagPatternList: [] })), true],
  ["swapped priorities", policy(rule(2, tagged), rule(1, untagged)), false],
  ["another count", policy(rule(1, { ...tagged, countNumber: 50 }), rule(2, untagged)), false],
  ["one tag fewer", policy(rule(1, { ...tagged, tagPrefixList: ["dev"] }), rule(2, untagged)), false],
  ["a key that we do not know", policy(rule(1, { ...tagged, future: "x" }), rule(2, untagged)), false],
  ["one rule fewer", policy(rule(1, tagged)), false],
  ["no JSON", "{", false],
  ["nothing", undefined, false],
] as const)("a lifecycle policy against %s", ([, other, same]) => {
  expect(sameLifecycle(ours, other)).toBe(same);
});

test("a document is sent without its layout, and other text as it is", () => {
  expect(['\n {\n  "Sid": "a b"\n}\n', "{ no"].map(accessDocument.encode)).toEqual(['{"Sid":"a b"}', "{ no"]);
});
