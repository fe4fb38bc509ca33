import { expect, test } from "vitest";
import { ANNOTATIONS } from "../managed/object.ts";
import { projectionOf } from "./projection.ts";

const spec = {
  forProvider: { users: ["ann"], inlinePolicy: [{ name: "read", limit: 1 }], tags: { team: "shop" } },
  initProvider: { groups: ["staff"] },
};
const withAnnotations = (annotations) => ({
  apiVersion: "v1",
  kind: "Role",
  metadata: { name: "web", annotations },
  spec,
});

test("a peer in another shard still shows what it lists, so that nobody removes that", () => {
  expect(projectionOf(withAnnotations({ [ANNOTATIONS.record]: "{}" })).spec).toEqual({
    forProvider: { users: ["ann"], inlinePolicy: [{ name: "read" }] },
    initProvider: { groups: ["staff"] },
  });
});

test("the lists of another provider's object are not kept", () => {
  expect(projectionOf(withAnnotations({})).spec).toEqual({ forProvider: {}, initProvider: {} });
});
