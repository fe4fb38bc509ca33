import { expect, test } from "vitest";
import { manifestsOf } from "./manifests.ts";
import { omissionsOf } from "./omissions.ts";

const resource: any = {
  bound: {
    config: {},
    table: {
      ...{ family: "made", kind: "Key", versions: { cluster: "v1beta1" }, references: [] },
      rows: [
        { name: "user", type: "string", role: "place" },
        { name: "port", type: "number", role: "place" },
        { name: "groups", type: "string", many: "set", role: "place" },
      ],
      issued: [{ name: "secret", publishAs: ["password"] }],
    },
  },
  rule: {},
  found: { externalName: "k", place: { user: "12", port: "443", groups: '["a","b"]' } },
};

test("a place keeps the types of its fields, and a kind without a region gets none", () => {
  const [manifest] = manifestsOf([resource], new Map([[resource, "k"]]), { managementPolicies: ["Observe"] });
  expect(manifest!.spec.forProvider).toStrictEqual({ user: "12", port: 443, groups: ["a", "b"] });
});

test("what only the create returned is said to be left out", () => {
  expect(omissionsOf(resource)).toEqual([expect.stringMatching(/^left out: secret: .* only at the create/)]);
});
