import { expect, test } from "vitest";
import { withSecondService } from "./second-service.ts";

const none = { version: "1", signingName: "first", errors: [], operations: {}, shapes: {}, enums: {}, enumMembers: {} };
const first = { ...none, operations: { ListTags: {} }, shapes: { Tag: {} } };
const second = {
  ...none,
  signingName: "second",
  operations: { GetThing: { output: "Out", errors: ["Gone"] }, ListTags: {}, GetTag: { output: "Tag" } },
  shapes: { Out: { Things: "list<Thing>!" }, Thing: { State: "enum" }, Tag: { Sort: "enum" } },
  enums: { State: ["ON"], Sort: ["A"] },
  enumMembers: { "Thing.State": "State", "Tag.Sort": "Sort" },
};

test("only what the named operations reach is taken from a second service", () => {
  expect(withSecondService(first, second, ["GetThing"])).toEqual({
    ...first,
    errors: ["Gone"],
    operations: { ListTags: {}, GetThing: second.operations.GetThing },
    shapes: { ...second.shapes, Tag: {} },
    enums: { State: ["ON"] },
    enumMembers: { "Thing.State": "State" },
  });
});

test.each([
  ["ListTags", "both of the family's services have ListTags"],
  ["GetTag", "both of the family's services have Tag"],
  ["Misspelt", "the second service has no Misspelt"],
])("%s is refused", (operation, message) => {
  expect(() => withSecondService(first, second, [operation])).toThrow(message);
});
