import { expect, test } from "vitest";
import { mayBeAt } from "./census.ts";

test.for([
  ["/shop/app", "/shop/app", true],
  ["/shop/app", "/billing/app", false],
  ["arn:aws:ecs:us-east-1:111122223333:cluster/shop", "shop", true],
  ["arn:aws:ecs:us-east-1:111122223333:cluster/shop", "billing", false],
] as const)("an object under %s may be under %s: %s", ([own, parent, answer]) => {
  const member: any = { object: { spec: { forProvider: { parent: own } } }, record: {} };
  expect(mayBeAt(member, { parent }, "111122223333")).toBe(answer);
});
