/** To IAM, an API Gateway operation is an HTTP verb on a path. */
import { inService, linkedRole, passRole } from "@hawser/binding";
import type { Dependency, Family, Grant, Limits, Permissions } from "@hawser/binding";

type OperationSchema = [marker: number, namespace: string, name: string, traits: { http?: [string, string] }];

const arnOf = (path: string): string => `arn:*:apigateway:*::${path}`;

const verbOn = (verb: string, path: string): Grant => ({
  sid: `ApiGateway${verb.charAt(0)}${verb.slice(1).toLowerCase()}`,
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

function grantsFor(operation: string, family: Family): Grant[] {
  const { verb, path } = routeOf(family, operation);
  return [verbOn(verb, path)];
}

/** Tagging is also checked against the resource, under actions that AWS's reference does not list. */
function grantsToWrite({ table }: Family["kinds"][number], family: Family): Grant[] {
  const calls = table.tags ? [...Object.values(table.create), table.read] : [];
  return calls.map(({ name }) => ({
    sid: "ApiGatewayTagging",
    actions: ["apigateway:TagResource", "apigateway:UntagResource"],
    resources: [arnOf(routeOf(family, name).path)],
  }));
}

function dependencies(limits: Limits): Dependency[] {
  const delivery = "CreateLogDelivery DeleteLogDelivery GetLogDelivery ListLogDeliveries UpdateLogDelivery";
  const accessLogs = inService("logs", `${delivery} DescribeLogGroups DescribeResourcePolicies PutResourcePolicy`);
  const truststores = {
    sid: "ApiGatewayTruststores",
    actions: inService("apigateway", "AddCertificateToDomain RemoveCertificateFromDomain"),
    resources: ["arn:*:apigateway:*::/domainnames", "arn:*:apigateway:*::/domainnames/*"],
  };
  // There is no default, because it would let the provider read every object of the account.
  const truststoreObjects = (limits.truststoreBucket ?? []).map((bucket): Grant => ({
    sid: "ApiGatewayTruststoreObjects",
    actions: inService("s3", "GetObject GetObjectVersion"),
    resources: [`arn:*:s3:::${bucket}/*`],
  }));
  return [
    ["(Create|Update)(Api|Authorizer|Integration)|ReimportApi", passRole("ApiGatewayPassRole", ["apigateway"], limits)],
    ["Create(DomainName|VpcLink)", linkedRole("ApiGatewayLinkedRole", "ops.apigateway")],
    ["(Create|Update|Delete)Stage|DeleteAccessLogSettings", { sid: "ApiGatewayAccessLogs", actions: accessLogs }],
    ["(Create|Update)DomainName", truststores, ...truststoreObjects],
    // The SDK tags with POST, but CloudFormation's handlers list PUT for it too.
    [
      "TagResource",
      { sid: "ApiGatewayPutTagging", actions: ["apigateway:PUT"], resources: ["arn:*:apigateway:*::/tags/*"] },
    ],
  ];
}

export const permissions: Permissions = {
  grantsFor,
  grantsToWrite,
  dependencies,
  warnings: (grants, { truststoreBucket }) =>
    !truststoreBucket && grants("apigateway:AddCertificateToDomain")
      ? ["a DomainName with mutual TLS cannot read its truststore; if you have one, give --truststore-bucket"]
      : [],
};
