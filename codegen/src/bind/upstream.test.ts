import { ref } from "@hawser/binding";
import { describe, expect, test } from "vitest";
import { crdOf } from "../emit/crds.ts";
import { loadFacts, loadFamily } from "../load/families.ts";
import { ROOT } from "../paths.ts";
import { reviewFamily } from "../review.ts";
import { readReleased } from "../surface/released.ts";
import { tryBinding } from "./kind.ts";

const family = await loadFamily("apigatewayv2");

type Change = (parts: { config: any; upstream: any; terraform: any; facts: any }) => unknown;

/** Copies of a real kind's config and facts, after `change`. */
function changed(kind: string, change: Change) {
  const original = family.kinds.find((each) => each.kind === kind)!;
  const [config, facts] = [{ ...original, fields: { ...original.fields } }, loadFacts(family.name)];
  const upstream = facts.upstream!.kinds[kind]!;
  change({ config, upstream, terraform: facts.terraform.resources[upstream.terraform], facts });
  return { config, facts };
}

function bind(kind: string, change: Change = () => undefined) {
  const { config, facts } = changed(kind, change);
  const { model, problems } = tryBinding(family, config, facts);
  const crd: any = model && crdOf(model, new Map(), false);
  const { spec, status } = crd?.spec.versions.at(-1).schema.openAPIV3Schema.properties ?? {};
  const sectionsOf = (path: string) =>
    Object.entries<any>({
      spec: spec.properties.forProvider,
      init: spec.properties.initProvider,
      status: status.properties.atProvider,
    })
      .filter(([, section]) =>
        path.split(".").reduce((schema, step) => (schema?.items ?? schema)?.properties[step], section),
      )
      .map(([name]) => name);
  return { model: model!, problems, crd, spec, sectionsOf };
}

describe("a kind follows upstream", () => {
  test("in a plural that no rule would guess, in either form of config", () => {
    const plural: Change = ({ facts }) => (facts.plurals["apigatewayv2/Route"] = "routen");
    expect(bind("Route", plural).crd.metadata.name).toBe("routen.apigatewayv2.aws.upbound.io");
    const { config } = bind("Route").model;
    expect(tryBinding(family, config, changed("Route", plural).facts).model!.table.plural).toBe("routen");
    expect(loadFacts(family.name).plurals!["kms/Alias"]).toBe("aliases");
  });

  test("in a reference's names, value and target", () => {
    const { model } = bind("Route", ({ upstream }) => {
      const names = { ref: "aliasRef", selector: "aliasPicker" };
      upstream.references.operationName = { target: "kms/Alias", ...names, from: "status.atProvider.arn" };
    });
    expect(model.table.references).toContainEqual({
      path: ["operationName"],
      ref: "aliasRef",
      selector: "aliasPicker",
      many: false,
      target: { family: "kms", kind: "Alias", plural: "aliases" },
      from: ["status", "atProvider", "arn"],
    });
  });

  test("in a stored version that is not the newest, while the provider works in the newest", () => {
    const { crd, model } = bind("Stage", ({ upstream }) => (upstream.storedVersion = "v1beta1"));
    expect(crd.spec.versions.map(({ name, storage }) => [name, storage])).toEqual([
      ["v1beta1", true],
      ["v1beta2", false],
    ]);
    expect(model.table.versions.cluster).toBe("v1beta2");
  });

  test("in the fields that it leaves out, unless config asks for one", () => {
    const drop: Change = ({ upstream }) => delete upstream.fields.operationName;
    expect(bind("Route", drop).sectionsOf("operationName")).toEqual([]);
    const kept = bind("Route", (parts) => [
      drop(parts),
      (parts.config.fields.operationName = { beyondUpstream: true }),
    ]);
    expect([kept.sectionsOf("operationName"), kept.problems]).toEqual([["spec", "init", "status"], []]);
  });

  test.each(["description", "defaultRouteSettings.dataTraceEnabled"])("in only reporting %s", (path) => {
    const { sectionsOf } = bind("Stage", ({ upstream }) => {
      upstream.fields[path] = { type: upstream.fields[path].type, status: true };
    });
    expect(sectionsOf(path)).toEqual(["status"]);
  });

  test("in keeping a field out of initProvider, which the schema then requires in place of a rule", () => {
    const { sectionsOf, spec } = bind("Route", ({ upstream }) => delete upstream.fields.routeKey.init);
    expect(sectionsOf("routeKey")).toEqual(["spec", "status"]);
    expect(spec["x-kubernetes-validations"]).toBeUndefined();
    expect(spec.properties.forProvider.required).toEqual(["region", "routeKey"]);
  });

  test("in not requiring what Terraform has come to", () => {
    const { spec, problems } = bind("Route", ({ terraform }) => (terraform.operation_name.required = true));
    expect([JSON.stringify(spec["x-kubernetes-validations"]).includes("operationName"), problems]).toEqual([false, []]);
  });

  test.each<[string, Change]>([
    ["lacks", ({ terraform }) => delete terraform.description],
    ["lacks in a block", ({ terraform }) => delete terraform.access_log_settings.attributes.format],
    ["has with another type", ({ terraform }) => (terraform.description.type = "number")],
    [
      "has as a list of blocks",
      ({ terraform }) => Object.assign(terraform.access_log_settings, { single: undefined, many: "list" }),
    ],
  ])("in the form of a field that Terraform %s", (_how, change) => {
    const { crd, problems } = bind("Stage", change);
    expect([crd, problems]).toEqual([bind("Stage").crd, []]);
  });
});

describe("the build refuses", () => {
  test.each<[string, Change]>([
    ["terraform repeats", ({ config }) => (config.terraform = "aws_apigatewayv2_stage")],
    ["versions repeats", ({ config }) => (config.versions = ["v1beta1", "v1beta2"])],
    ["omit of name repeats", ({ config }) => (config.omit = ["name"])],
    ["ref of apiId repeats", ({ config }) => (config.references = { apiId: ref("API") })],
    ["inInitProvider of description repeats", ({ config }) => (config.fields.description = { inInitProvider: true })],
    ["upstream has description; remove", ({ config }) => (config.fields.description = { beyondUpstream: true })],
    ["colour has no read source", ({ upstream }) => (upstream.fields.colour = { type: "string", status: true })],
    ["fills apiId with its own function Odd", ({ upstream }) => (upstream.references.apiId.extractor = "Odd")],
    ["correct the family's regionless", ({ upstream }) => delete upstream.fields.region],
    ["has no upstream.json", ({ facts }) => delete facts.upstream],
    ["has no aws_apigatewayv2_stage", ({ facts }) => delete facts.terraform.resources.aws_apigatewayv2_stage],
  ])("with: %s", (message, change) => {
    expect(bind("Stage", change).problems).toEqual([expect.stringContaining(message)]);
  });
});

test("config may take a reference's value from elsewhere, under upstream's names", () => {
  const { model, problems } = bind("VPCLink", ({ config }) => {
    config.references = { subnetIds: ref("ec2/Subnet", { from: "status.atProvider.id" }) };
  });
  const reference = model.table.references.find(({ path }) => path[0] === "subnetIds");
  expect([reference, problems]).toMatchObject([{ ref: "subnetIdRefs", from: ["status", "atProvider", "id"] }, []]);
});

test.each<[string, Change, Change]>([
  [
    'fields: { "operationName": { beyondUpstream: true } }, or if Terraform lacks it too, { keep: { type: "string" } }',
    ({ upstream }) => delete upstream.fields.operationName,
    ({ config }) => (config.fields.operationName = { beyondUpstream: true }),
  ],
  [
    '{ keep: { type: "string" } }',
    ({ upstream, terraform }) => [delete upstream.fields.operationName, delete terraform.operation_name],
    ({ config }) => (config.keepFields = { operationName: { type: "string" } }),
  ],
  [
    'fields: { "operationName": { inInitProvider: true } }',
    ({ upstream }) => delete upstream.fields.operationName.init,
    ({ config }) => (config.fields.operationName = { inInitProvider: true }),
  ],
  [
    'fields: { "operationName": { keepOptional: true } }',
    ({ upstream, terraform }) => (upstream.fields.operationName.required = terraform.operation_name.required = true),
    ({ config }) => (config.keepOptional = ["operationName"]),
  ],
])("when upstream changes a released field, %s mends it", (remedy, update, mend) => {
  const review = (change: Change) => {
    const { config, facts } = changed("Route", change);
    return reviewFamily({ ...family, kinds: [config] }, facts, { Route: readReleased(ROOT, family.name).Route! });
  };
  expect(review(update).breaks).toEqual([expect.stringContaining(remedy)]);
  expect(review((parts) => [update(parts), mend(parts)])).toMatchObject({ breaks: [], unbound: [] });
});
