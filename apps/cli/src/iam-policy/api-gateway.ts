/** To IAM, an API Gateway operation is an HTTP verb on a path. */
import type { Family } from "@hawser/binding";
import { capitalised, type Grant } from "./grant.ts";

type OperationSchema = [marker: number, namespace: string, name: string, traits: { http?: [string, string] }];

const arnOf = (path: string): string => `arn:*:apigateway:*::${path}`;

const verbOn = (verb: string, path: string): Grant => ({
  sid: `ApiGateway${capitalised(verb)}`,
  actions: [`apigateway:${verb}`],
  resources: [arnOf(path)],
});

/** From the SDK's model of the operation. IAM's paths lack the version. */
function routeOf({ sdk }: Family, operation: string): { verb: string; path: string } {
  const Command = sdk.commands[operation];
  const command = Command && (new Command({} as never) as { schema?: OperationSchema });
  const [verb, uri] = command?.schema?.[3].http ?? [];
  if (verb === undefined || uri === undefined) throw new Error(`The SDK gives no HTTP route for ${operation}.`);
  return { verb, path: uri.replace(/^\/v2|\?.*/g, "").replace(/\{[^}]+\}/g, "*") };
}

export function apiGatewayCall(family: Family, operation: string): Grant {
  const { verb, path } = routeOf(family, operation);
  return verbOn(verb, path);
}

/** Tagging is also checked against the resource, under actions that AWS's reference does not list. */
export function apiGatewayTagging(family: Family, { table }: Family["kinds"][number]): Grant[] {
  const calls = table.tags ? [...Object.values(table.create), table.read] : [];
  return calls.map(({ name }) => ({
    sid: "ApiGatewayTagging",
    actions: ["apigateway:TagResource", "apigateway:UntagResource"],
    resources: [arnOf(routeOf(family, name).path)],
  }));
}
