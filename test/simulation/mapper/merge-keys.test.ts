import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { sectionSchema } from "../../../codegen/src/emit/parameters.ts";
import { PAST_A_POLL, READY, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const text = { type: "string", optional: true };
const thing = { Name: "string", Step: "list<Step>" };
const model = bindSmall(
  {
    fields: { step: { type: "block", many: "list", optional: true, attributes: { index: text, type: text } } },
    shapes: { Thing: thing, Step: { Type: "string" } },
    operations: { PutThing: [thing], GetThing: [{ Name: "string" }, { Thing: "Thing" }] },
  },
  {
    externalName: nameAsIdentifier("Name"),
    ...{ create: "PutThing", read: "GetThing", update: "PutThing" },
    fields: { "step.index": { mergeKey: "default" } },
  },
);

test("a list is merged by its key in the spec, and not in the status", () => {
  const view = { model, descriptions: new Map(), namespaced: true, version: "v1beta1" };
  expect(sectionSchema(view, "forProvider").properties?.step).toMatchObject({
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["index"],
    items: { properties: { index: { default: "default" } } },
  });
  expect(sectionSchema(view, "atProvider").properties?.step).not.toHaveProperty("x-kubernetes-list-type");
});

test("the key is neither sent nor missed in what AWS has", async () => {
  let Thing: unknown;
  const s = new Scripted(model, { PutThing: (input) => void (Thing = input), GetThing: () => ({ Thing }) });
  await s.apply({ step: [{ index: "a", type: "forward" }] }, {}, PAST_A_POLL);
  expect(s.writes).toEqual([{ PutThing: { Name: "thing", Step: [{ Type: "forward" }] } }]);
  expect([s.conditions, s.conditions.Warning]).toMatchObject([READY, undefined]);
});
