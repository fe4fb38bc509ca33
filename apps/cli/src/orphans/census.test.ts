import { expect, test } from "vitest";
import { Census, mayBeAt } from "./census.ts";

test.for([
  ["/shop/app", "/shop/app", true],
  ["/shop/app", "/billing/app", false],
  ["arn:aws:ecs:us-east-1:111122223333:cluster/shop", "shop", true],
  ["arn:aws:ecs:us-east-1:111122223333:cluster/shop", "billing", false],
] as const)("an object under %s may be under %s: %s", ([own, parent, answer]) => {
  const member: any = { object: { spec: { forProvider: { parent: own } } }, record: {} };
  expect(mayBeAt(member, { parent }, "111122223333")).toBe(answer);
});

test("an object with no record holds the resource that its external name spells another way", async () => {
  const metadata = { name: "www", annotations: { "crossplane.io/external-name": "Z1_www_A" } };
  const object = { metadata, spec: { forProvider: {} } };
  const bound = { table: { family: "route53", kind: "Record", versions: {} }, config: { externalName: {} } };
  const cluster: any = { list: ({ namespaced }) => Promise.resolve(namespaced ? [] : [object]) };
  const census = await Census.take(cluster, { kinds: [bound] } as any);
  const found = { id: "Z1_www.example.com_A", place: {}, resource: {}, atProvider: {} };
  const holders = (...names: string[]) =>
    census.holders({ bound, found, rule: { otherNames: () => names } } as any, "111122223333");
  expect(holders("Z1_www_A")).toMatchObject([{ object }]);
  expect(holders("Z1_api_A")).toEqual([]);
});
