/** After Terraform changes a field, the printed remedy makes a manifest of the released form work against AWS. */
import { runInThisContext } from "node:vm";
import { type AwsStandIn, ensureServers, instantTiming, startAws } from "@hawser/sandbox";
import { exampleOf, examplesOf } from "@hawser/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { completed } from "../../codegen/src/bind/upstream.ts";
import { loadFacts, loadFamily } from "../../codegen/src/load/families.ts";
import { reviewFamily } from "../../codegen/src/review.ts";
import { Subject } from "../../packages/testkit/src/fields/subject.ts";

const family = await loadFamily("apigatewayv2");
await examplesOf(family.name);

let aws: AwsStandIn;
beforeAll(async () => {
  aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });
});
afterAll(() => aws.stop());

interface History {
  /** How Terraform's attributes differed from today's at the release, and how they differ after the update. */
  released?: (attributes) => unknown;
  updated?: (attributes) => unknown;
  /** Config beyond the printed remedy. */
  config?: object;
}

/** Checks that the update breaks the kind and that the remedy mends it, and then puts the mended kind in service. */
async function mended(kind: string, { released, updated, config: more }: History) {
  const example = exampleOf(`apigatewayv2/${kind}`);
  const original = { ...example.bound };
  // With its facts written out, since upstream's would otherwise make up for what Terraform drops.
  const written = completed(original.config, {});
  const review = (edit: History["released"], config, surface = {}) => {
    const facts = loadFacts(family.name);
    edit?.(facts.terraform.resources[config.terraform]);
    return reviewFamily({ ...family, kinds: [config] }, facts, surface);
  };
  const { surface } = review(released, written);
  const { breaks } = review(updated, written, surface);
  expect(breaks).toHaveLength(1);

  const config = { ...written, ...runInThisContext(`({${breaks[0]!.split("\n")[1]}})`), ...more };
  const after = review(updated, config, surface);
  expect([after.breaks, after.unbound]).toEqual([[], []]);

  Object.assign(example.bound, { config, table: after.models[0]!.table });
  onTestFinished(() => void Object.assign(example.bound, original));
  const subject = await Subject.open(aws, example);
  onTestFinished(() => subject.close());
  const { operationName, corsConfiguration, ...others } = example.subject.spec.forProvider;
  const apply = async (fields: object) => (await subject.apply({ ...others, ...fields })).said;
  return {
    // The driver throws unless each step comes to rest.
    create: apply,
    change: apply,
    sent: () => subject.writes.at(-1)!.input,
    status: () => subject.driver.observed!.atProvider,
  };
}

test.each<[string, string, History, string, string, unknown[], unknown[]]>([
  [
    "that was removed",
    "Route",
    { updated: (attributes) => delete attributes.operation_name },
    "operationName",
    "OperationName",
    ["a", "b"],
    ["a", "b", ""],
  ],
  [
    "whose number became text, in Terraform and in the SDK",
    "Route",
    { released: (attributes) => (attributes.operation_name.type = "number") },
    "operationName",
    "OperationName",
    [7, 8],
    ["7", "8", "0"],
  ],
  [
    "whose flag became text, in Terraform alone",
    "Route",
    { updated: (attributes) => (attributes.api_key_required.type = "string") },
    "apiKeyRequired",
    "ApiKeyRequired",
    [false, true],
    [false, true, false],
  ],
  [
    "whose one value became a set",
    "Route",
    { released: (attributes) => delete attributes.authorization_scopes.many },
    "authorizationScopes",
    "AuthorizationScopes",
    ["read", "write"],
    [["read"], ["write"], []],
  ],
])(
  "a field %s is created, changed, reported and cleared",
  async (_what, kind, history, field, member, values, sent) => {
    const resource = await mended(kind, history);
    expect(await resource.create({ [field]: values[0] })).toEqual([]);
    expect(resource.sent()[member]).toEqual(sent[0]);
    expect(await resource.change({ [field]: values[1] })).toEqual([]);
    expect([resource.sent()[member], resource.status()[field]]).toEqual([sent[1], values[1]]);
    await resource.change({});
    expect(resource.sent()[member]).toEqual(sent[2]);
  },
);

test("a block that became a list keeps its one item", async () => {
  const api = await mended("API", {
    updated: ({ cors_configuration: block }) => Object.assign(block, { single: undefined, many: "list" }),
  });
  await api.create({ corsConfiguration: { maxAge: 60 } });
  await api.change({ corsConfiguration: { maxAge: 90 } });
  expect([api.sent().CorsConfiguration, api.status().corsConfiguration]).toMatchObject([
    { MaxAge: 90 },
    { maxAge: 90 },
  ]);
});

const withoutMaxAge = (attributes) => delete attributes.cors_configuration.attributes.max_age;

test("a field that was removed from a block still reaches AWS", async () => {
  const api = await mended("API", { updated: withoutMaxAge });
  await api.create({ corsConfiguration: { maxAge: 60 } });
  await api.change({ corsConfiguration: { maxAge: 90 } });
  expect(api.sent().CorsConfiguration).toMatchObject({ MaxAge: 90 });
});

test("a field that AWS has dropped too is accepted with a warning, and the rest of its block works", async () => {
  const config = { ignored: { "corsConfiguration.maxAge": "AWS has withdrawn it" } };
  const api = await mended("API", { updated: withoutMaxAge, config });
  await api.create({ corsConfiguration: { allowMethods: ["GET"] } });
  const said = await api.change({ corsConfiguration: { allowMethods: ["PUT"], maxAge: 60 } });
  expect(said).toEqual(["corsConfiguration.maxAge has no effect: AWS has withdrawn it"]);
  expect(api.sent().CorsConfiguration).toEqual({
    AllowCredentials: false,
    AllowHeaders: [],
    AllowMethods: ["PUT"],
    AllowOrigins: [],
    ExposeHeaders: [],
  });
});

test("a field that became required may be left out, and AWS gets its default", async () => {
  const { fields } = exampleOf("apigatewayv2/Route").bound.config;
  const route = await mended("Route", {
    updated: (attributes) => (attributes.operation_name = { type: "string", required: true }),
    config: { fields: { ...fields, operationName: { default: "unnamed" } } },
  });
  expect(await route.create({})).toEqual([]);
  expect(route.sent().OperationName).toBe("unnamed");
  await route.change({ operationName: "named" });
  await route.change({});
  expect(route.status().operationName).toBe("unnamed");
});

test("a field that was renamed reaches the member under its old name", async () => {
  const { fields } = exampleOf("apigatewayv2/Route").bound.config;
  const route = await mended("Route", {
    released(attributes) {
      attributes.label = attributes.operation_name;
      delete attributes.operation_name;
    },
    config: { omit: ["operationName"], fields: { ...fields, label: { sdk: "OperationName" } } },
  });
  await route.create({ label: "a" });
  await route.change({ label: "b" });
  expect([route.sent().OperationName, route.status().label]).toEqual(["b", "b"]);
});
