import { ref } from "@hawser/binding";
import { describe, expect, test } from "vitest";
import { tryBinding } from "./bind/kind.ts";
import { loadFacts, loadFamily } from "./load/families.ts";

type Change = (config: any, family: any, facts: any) => unknown;

/** The problems of a real kind, after `change` has been made to copies of its config, family and facts. */
async function problemsOf(title: string, change: Change): Promise<string[]> {
  const [name, kind] = title.split("/") as [string, string];
  const family = await loadFamily(name);
  const original = family.kinds.find((each) => each.kind === kind)!;
  const [config, facts] = [{ ...original, fields: { ...original.fields } }, loadFacts(name)];
  change(config, family, facts);
  return tryBinding(family, config, facts).problems.map((line) => line.replace(`${title}: `, ""));
}

const withDefault = (path: string, value: unknown) => (config) =>
  (config.fields[path] = { ...config.fields[path], default: value });

describe("the build refuses", () => {
  test.each<[string, string, Change, string]>([
    [
      "a misspelt notFound",
      "apigatewayv2/Route",
      (config) => (config.notFound = ["NotFoundExeption"]),
      "notFound names NotFoundExeption, which is no error of this service",
    ],
    [
      "a code as it is on the wire, which the SDK renames",
      "rds/SubnetGroup",
      (config) => (config.notFound = ["DBInstanceNotFound"]),
      "the SDK calls it DBInstanceNotFoundFault",
    ],
    [
      "a misspelt waitsOn",
      "rds/SubnetGroup",
      (config) => (config.waitsOn = [{ code: "InvalidSubnets", for: "the subnet" }]),
      "waitsOn names InvalidSubnets",
    ],
    [
      "a misspelt absent",
      "apigatewayv2/Stage",
      (config) => {
        const { remove } = config.fields.accessLogSettings;
        config.fields.accessLogSettings = { remove: { ...remove, absent: ["NoSuchSettings"] } };
      },
      "absent names NoSuchSettings",
    ],
    [
      "a misspelt oneWritePer",
      "apigatewayv2/Route",
      (config) => (config.oneWritePer = "ApiID"),
      "oneWritePer names ApiID, which no write of this kind takes",
    ],
    [
      "a misspelt oneWritePer among the family's defaults",
      "apigatewayv2/Route",
      (config, family) => (family.defaults = { oneWritePer: (config.oneWritePer = "ApiID") }),
      "oneWritePer names ApiID, which no write of this service takes",
    ],
    [
      "a reference to no kind of the family",
      "apigatewayv2/Route",
      (config) => (config.references = { operationName: ref("Intgration") }),
      "operationName refers to apigatewayv2/Intgration, which is no kind here or upstream",
    ],
    [
      "a reference to no kind of another",
      "apigatewayv2/Route",
      (config) => (config.references = { operationName: ref("ec2/Vpc") }),
      "refers to ec2/Vpc, which is no kind here or upstream; it is ec2/VPC",
    ],
    [
      "an operation in uses that no hook calls",
      "apigatewayv2/Route",
      (config) => (config.uses = [...(config.uses ?? []), "ResetAuthorizersCache"]),
      "uses names ResetAuthorizersCache, which no hook calls",
    ],
    [
      "a number as an enum's default",
      "apigatewayv2/Route",
      withDefault("authorizationType", 42),
      "the default 42 of authorizationType does not fit it: the field is a string",
    ],
    [
      "a default that is not in the enum",
      "apigatewayv2/Route",
      withDefault("authorizationType", "NOEN"),
      'the default "NOEN" of authorizationType is none of AWS_IAM, CUSTOM, JWT, NONE',
    ],
    ["text as a flag's default", "apigatewayv2/Route", withDefault("apiKeyRequired", "false"), "is a boolean"],
    ["one value as a set's default", "apigatewayv2/Route", withDefault("authorizationScopes", "a"), "set of strings"],
    [
      "a default with a field that its block lacks",
      "apigatewayv2/Stage",
      withDefault("defaultRouteSettings", { loggingLevl: "OFF" }),
      "of defaultRouteSettings does not fit",
    ],
  ])("%s", async (_what, title, change, message) => {
    expect(await problemsOf(title, change)).toEqual([expect.stringContaining(message)]);
  });
});

describe("the build accepts", () => {
  const notFound = (config) => (config.notFound = ["InvalidRouteID.NotFound"]);
  test.each<[string, Change]>([
    ["any code where the model has no errors", (config, _family, { sdk }) => [notFound(config), (sdk.errors = [])]],
    ["a code that the family vouches for", (config, family) => (family.unmodelledErrors = notFound(config))],
    ["a code that any service may send", (config) => (config.waitsOn = [{ code: "ValidationError", for: "it" }])],
    [
      "a reference to a kind that only upstream serves",
      (config) => (config.references = { operationName: ref("sfn/StateMachine") }),
    ],
  ])("%s", async (_what, change) => {
    expect(await problemsOf("apigatewayv2/Route", change)).toEqual([]);
  });
});
