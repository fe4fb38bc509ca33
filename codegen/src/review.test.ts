import { describe, expect, test } from "vitest";
import { completed, completeFromUpstream } from "./bind/upstream.ts";
import { loadFacts, loadFamilies } from "./load/families.ts";
import { ROOT } from "./paths.ts";
import { reviewFamily } from "./review.ts";
import { sdkChanges } from "./sdk-changes.ts";
import { fieldsIn, formOf, nameInConfig } from "./surface/explain.ts";
import { readReleased } from "./surface/released.ts";

const families = await loadFamilies();
const released = Object.fromEntries(families.map(({ name }) => [name, readReleased(ROOT, name)]));

/** Reviews one kind against its committed surface, after a change to Terraform's attributes or to its config. */
function review(title: string, change: (attributes, config, sdk) => unknown) {
  const [name = "", kind = ""] = title.split("/");
  const family = families.find((each) => each.name === name)!;
  const [written, facts] = [family.kinds.find((each) => each.kind === kind)!, loadFacts(name)];
  // Left to follow upstream, it would mend most of these by itself.
  const config = completed(written, completeFromUpstream(name, written, facts).implied);
  change(facts.terraform.resources[config.terraform ?? ""], config, facts.sdk);
  return reviewFamily({ ...family, kinds: [config] }, facts, { [kind]: released[name]![kind]! });
}

describe("a break is named with its remedy", () => {
  test.each<[string, (attributes, config) => unknown, string]>([
    [
      "apigatewayv2/Route",
      (attributes) => delete attributes.operation_name,
      'operationName is gone\n    keepFields: { operationName: { type: "string" } }',
    ],
    [
      "apigatewayv2/Route",
      (attributes) => (attributes.authorization_scopes.many = "list"),
      'authorizationScopes was set<string> and is now list<string>\n    keepFields: { authorizationScopes: { type: "string", many: "set" } }',
    ],
    [
      "apigatewayv2/Route",
      (attributes) => (attributes.operation_name.required = true),
      'operationName is now required-to-write\n    keepOptional: ["operationName"]',
    ],
    [
      "mq/Broker",
      (attributes) => (attributes.storage_type = { type: "string", required: true }),
      'storageType is now required-to-write\n    keepOptional: ["storageType"], fields: { "storageType": { remove: "keep" } }',
    ],
    [
      "apigatewayv2/Route",
      (_attributes, config) => (config.unsupported = { operationName: "no" }),
      "operationName is now unsupported",
    ],
    [
      "apigatewayv2/API",
      (_attributes, config) => (config.versions = ["v1beta2"]),
      "the version v1beta1 is gone\n    keep it in versions or namespacedVersion",
    ],
    [
      "mq/User",
      (_attributes, config) => (config.fields = { ...config.fields, password: { secret: { publishAs: [] } } }),
      "the connection secret key attribute.password is gone\n    keep it in the connection hook or in publishAs",
    ],
  ])("%s %#", (title, change, line) => {
    expect(review(title, change).breaks).toContain(`${title}: ${line}`);
  });
});

test("a new field is an addition, and unbound until config answers for it", () => {
  const { additions, unbound, breaks } = review("apigatewayv2/Route", (attributes) => {
    attributes.colour = { type: "string", optional: true };
  });
  expect(additions).toContain("apigatewayv2/Route: colour is new");
  expect(unbound).toContainEqual(expect.stringContaining("colour has no read source in GetRoute"));
  expect(breaks).toEqual([]);
});

test("a kind whose operation is gone is unbound, and not taken for removed", () => {
  const { unbound, breaks } = review(
    "apigatewayv2/Route",
    (_attributes, _config, sdk) => delete sdk.operations.GetRoute,
  );
  expect([unbound, breaks]).toEqual([["apigatewayv2/Route: the SDK has no operation GetRoute"], []]);
});

test.each(["ecs/Service", "mq/Broker", "rds/Instance"])(
  "the remedies restore %s if Terraform drops it all",
  (title) => {
    const [family = "", kind = ""] = title.split("/");
    const views = released[family]![kind]!;
    const { breaks } = review(title, (attributes, config) => {
      const fields = fieldsIn(views["m/v1beta1"]!).filter((field) => !config.extraFields?.[field]);
      const forms = fields.map((field) => [nameInConfig(field), formOf(views, field)]);
      config.keepFields = Object.fromEntries(forms);
      for (const name of Object.keys(attributes)) Reflect.deleteProperty(attributes, name);
    });
    expect(breaks).toEqual([]);
  },
);

test("keepFields can require a field that Terraform does not", () => {
  const { unbound, models } = review("apigatewayv2/Route", (_attributes, config) => {
    config.keepFields = { operationName: { type: "string", required: true } };
  });
  expect(unbound).toEqual([]);
  expect(models[0]!.attributes).toContainEqual(expect.objectContaining({ path: "operationName", required: true }));
});

describe("config is refused", () => {
  test.each<[string, (attributes, config) => unknown]>([
    [
      "Terraform has operationName as keepFields does; remove it",
      (_attributes, config) => (config.keepFields = { operationName: { type: "string" } }),
    ],
    [
      "keepFields names no.such, which is in no block",
      (_attributes, config) => (config.keepFields = { "no.such": { type: "string" } }),
    ],
    [
      "keepOptional names target, which Terraform does not require",
      (_attributes, config) => (config.keepOptional = ["target"]),
    ],
    [
      "routeKey may be left out, but AWS requires CreateRouteRequest.RouteKey; give it a default",
      (_attributes, config) => (config.keepOptional = ["routeKey"]),
    ],
    [
      "bulk by ids needs a list RouteId in the input of GetRoute",
      (_attributes, config) => (config.bulk = { by: "ids", member: "RouteId", size: 10 }),
    ],
    [
      "bulk by filter needs a list Filters in the input of GetRoute",
      (_attributes, config) => (config.bulk = { by: "filter", name: "id", size: 10 }),
    ],
    [
      "bulk by listing needs a list call, or a read that returns a list",
      (_attributes, config) => Object.assign(config, { list: undefined, bulk: { by: "listing" } }),
    ],
    [
      "bulk sends MaxRecords, which GetRoutes does not take",
      (_attributes, config) => (config.bulk = { by: "listing", with: { MaxRecords: 100 } }),
    ],
  ])("%s", (line, change) => {
    expect(review("apigatewayv2/Route", change).unbound).toContain(`apigatewayv2/Route: ${line}`);
  });
});

test("a new SDK's unbound and newly required members are listed, however deep", () => {
  const { models } = review("apigatewayv2/API", () => undefined);
  const [before, after] = [loadFacts("apigatewayv2").sdk, loadFacts("apigatewayv2").sdk];
  delete before.shapes.Cors!.MaxAge;
  after.shapes.Cors!.Colour = "string";
  after.shapes.UpdateApiRequest!.Name = "string!";
  expect(sdkChanges(models, before, after)).toEqual([
    "apigatewayv2/API: UpdateApiRequest.Name is now required",
    "apigatewayv2/API: Cors.Colour is new and has no field",
  ]);
});
