import { expect, test } from "vitest";
import { checkSchemas } from "./check-schemas.ts";

function widgets(change = (_spec, _version) => {}) {
  const spec = {
    type: "object",
    properties: {
      colour: { type: "string", enum: ["red", "blue"] },
      sizes: { type: "array", items: { type: "number" } },
    },
    "x-kubernetes-validations": [{ rule: "has(self.colour)" }],
  };
  const version = { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { properties: { spec } } } };
  change(spec, version);
  return [{ metadata: { name: "widgets" }, spec: { names: { kind: "Widget" }, versions: [version] } }];
}

const anything = [{ id: /./, reason: "" }];
const problemsOf = (ours, departures) => checkSchemas(widgets(), ours, departures).results.flatMap((r) => r.problems);

test("equal CRDs pass, and a departure that excuses nothing fails", () => {
  expect(problemsOf(widgets(), [])).toEqual([]);
  expect(problemsOf(widgets(), anything)).toEqual(["this departure is no longer needed"]);
});

test.each<[string, (spec, version) => unknown]>([
  ["a missing field", (spec) => delete spec.properties.sizes],
  ["another type of item", (spec) => (spec.properties.sizes.items.type = "string")],
  ["a shorter enum", (spec) => spec.properties.colour.enum.pop()],
  ["a further required field", (spec) => (spec.required = ["sizes"])],
  ["a list made a set", (spec) => (spec.properties.sizes["x-kubernetes-list-type"] = "set")],
  ["a further rule", (spec) => spec["x-kubernetes-validations"].push({ rule: "has(self.sizes)" })],
  ["a version that is not served", (_spec, version) => (version.served = false)],
])("no departure excuses %s", (_what, change) => {
  expect(problemsOf(widgets(change), anything)[0]).toContain("ours is stricter");
});

test.each<[string, (spec, version) => unknown]>([
  ["a further field", (spec) => (spec.properties.shape = { type: "string" })],
  ["a default", (spec) => (spec.properties.colour.default = "red")],
  ["a looser rule", (spec) => (spec["x-kubernetes-validations"][0].rule = "has(self.colour) || has(self.sizes)")],
  ["a column", (_spec, version) => (version.additionalPrinterColumns = [{ name: "AGE" }])],
])("%s fails unless it is listed", (_what, change) => {
  expect(problemsOf(widgets(change), [])).not.toEqual([]);
  expect(problemsOf(widgets(change), anything)).toEqual([]);
});

test("a departure for wide columns excuses no other column", () => {
  const wide = [{ id: /wideColumns$/, reason: "More detail." }];
  const withColumn = (column) => widgets((_spec, version) => (version.additionalPrinterColumns = [column]));
  expect(problemsOf(withColumn({ name: "WHY", priority: 1 }), wide)).toEqual([]);
  expect(problemsOf(withColumn({ name: "WHY" }), wide)[0]).toContain("additionalPrinterColumns");
});

test("the fields of a missing CRD are counted as missing", () => {
  expect(checkSchemas(widgets(), [], []).figures[0]).toMatch(/^0 of 2 leaf fields/);
});
