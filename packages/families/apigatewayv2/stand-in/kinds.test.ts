import { effects } from "@hawser/stand-in";
import { expect, test } from "vitest";
import { aws, newAccount, refused } from "./test/stand-in.ts";

const bad = "BadRequestException";
const conflict = "ConflictException";
const missing = "NotFoundException";
const arn = (path) => `arn:aws:apigateway:us-east-1::/${path}`;

async function setUp(ProtocolType: "HTTP" | "WEBSOCKET") {
  const world = newAccount();
  const RouteSelectionExpression = ProtocolType === "HTTP" ? undefined : "$request.body.action";
  const { ApiId } = await world.gateway.createApi({ Name: "shop", ProtocolType, RouteSelectionExpression });
  const { RouteId } = await world.gateway.createRoute({ ApiId, RouteKey: "$default" });
  return { ...world, ApiId, RouteId };
}

test("an authorizer's name is unique, and a route that uses it blocks its delete", async () => {
  const { gateway, ApiId, RouteId } = await setUp("HTTP");
  const members = {
    Name: "gate",
    AuthorizerType: "REQUEST" as const,
    AuthorizerUri: "arn:aws:apigateway:lambda",
    AuthorizerPayloadFormatVersion: "2.0",
    IdentitySource: ["$request.header.A"],
  };
  const { AuthorizerId } = await gateway.createAuthorizer({ ApiId, ...members });
  await refused(gateway.createAuthorizer({ ApiId, ...members }), bad, /already exists/);
  await gateway.updateAuthorizer({ ApiId, AuthorizerId, AuthorizerResultTtlInSeconds: 60 });
  expect((await gateway.getAuthorizers({ ApiId })).Items).toEqual([
    { ...members, AuthorizerId, AuthorizerResultTtlInSeconds: 60 },
  ]);
  await refused(gateway.updateRoute({ ApiId, RouteId, AuthorizerId, AuthorizationType: "JWT" }), bad);
  await gateway.updateRoute({ ApiId, RouteId, AuthorizerId, AuthorizationType: "CUSTOM" });
  await refused(gateway.deleteAuthorizer({ ApiId, AuthorizerId }), conflict);
  await gateway.deleteRoute({ ApiId, RouteId });
  await gateway.deleteAuthorizer({ ApiId, AuthorizerId });
  await refused(gateway.getAuthorizer({ ApiId, AuthorizerId }), missing);
});

test("models and responses have unique keys, update, and go with their parents", async () => {
  const { gateway, ApiId, RouteId, names } = await setUp("WEBSOCKET");
  const { IntegrationId } = await gateway.createIntegration({ ApiId, IntegrationType: "MOCK" });
  const model = { ApiId, Name: "order", Schema: "{}", ContentType: "application/json" };
  const ofRoute = { ApiId, RouteId, RouteResponseKey: "$default" };
  const ofIntegration = { ApiId, IntegrationId, IntegrationResponseKey: "/400/" };
  const { ModelId } = await gateway.createModel(model);
  const { RouteResponseId } = await gateway.createRouteResponse(ofRoute);
  const { IntegrationResponseId } = await gateway.createIntegrationResponse(ofIntegration);
  await refused(gateway.createModel(model), conflict);
  await refused(gateway.createRouteResponse(ofRoute), conflict);
  await refused(gateway.createIntegrationResponse(ofIntegration), conflict);
  await gateway.updateModel({ ApiId, ModelId, Description: "d" });
  await gateway.updateRouteResponse({ ...ofRoute, RouteResponseId, ResponseModels: { a: "order" } });
  await gateway.updateIntegrationResponse({ ...ofIntegration, IntegrationResponseId, IntegrationResponseKey: "/500/" });
  expect((await gateway.getModels({ ApiId })).Items).toMatchObject([{ Description: "d", Schema: "{}" }]);
  expect((await gateway.getRouteResponses(ofRoute)).Items).toMatchObject([{ ResponseModels: { a: "order" } }]);
  expect(names()).toContain("IntegrationResponse /500/");
  await refused(gateway.deleteModel({ ApiId, ModelId }), conflict);
  await gateway.deleteRouteResponse({ ...ofRoute, RouteResponseId });
  await gateway.deleteModel({ ApiId, ModelId });
  await gateway.deleteIntegrationResponse({ ...ofIntegration, IntegrationResponseId });
  await gateway.createRouteResponse(ofRoute);
  await gateway.deleteRoute({ ApiId, RouteId });
  expect(names()).toEqual(["API shop", "Integration "]);
});

test("a stage holds its deployment until it deploys by itself", async () => {
  const { gateway, ApiId, hold, names } = await setUp("HTTP");
  const finish = hold("deploymentPending");
  const { DeploymentId, DeploymentStatus } = await gateway.createDeployment({ ApiId, Description: "first" });
  finish();
  expect([DeploymentStatus, (await gateway.getDeployment({ ApiId, DeploymentId })).DeploymentStatus]).toEqual([
    "PENDING",
    "DEPLOYED",
  ]);
  const stage = { ApiId, StageName: "$default" };
  await gateway.createStage({ ...stage, DeploymentId });
  await refused(gateway.createStage(stage), conflict);
  await refused(gateway.deleteDeployment({ ApiId, DeploymentId }), bad);
  const automatic = (await gateway.updateStage({ ...stage, AutoDeploy: true })).DeploymentId;
  await refused(gateway.updateStage({ ...stage, DeploymentId: automatic }), bad, /AutoDeploy/);
  await gateway.deleteDeployment({ ApiId, DeploymentId });
  await gateway.createRoute({ ApiId, RouteKey: "GET /" });
  expect((await gateway.getStage(stage)).DeploymentId).not.toBe(automatic);
  expect((await gateway.getDeployments({ ApiId })).Items).toMatchObject([
    { AutoDeployed: true },
    { AutoDeployed: true },
  ]);
  expect(names()).toEqual(["API shop", "Route $default", "Route GET /", "Stage $default"]);
  await gateway.deleteStage(stage);
});

test("a stage's settings merge, and each sort is removed in its own way", async () => {
  const { gateway, ApiId } = await setUp("HTTP");
  const stage = { ApiId, StageName: "live" };
  await refused(gateway.createStage({ ...stage, DefaultRouteSettings: { LoggingLevel: "INFO" } }), bad, /WebSocket/);
  await gateway.createStage({
    ...stage,
    StageVariables: { a: "1", b: "2" },
    RouteSettings: { $default: { ThrottlingBurstLimit: 0 } },
    AccessLogSettings: { DestinationArn: "arn:aws:logs:group", Format: "$context.requestId" },
  });
  const updated = await gateway.updateStage({
    ...stage,
    StageVariables: { a: "" },
    RouteSettings: { $default: { ThrottlingRateLimit: 1.5 } },
  });
  expect(updated.RouteSettings).toMatchObject({ $default: { ThrottlingBurstLimit: 0, ThrottlingRateLimit: 1.5 } });
  await gateway.deleteRouteSettings({ ...stage, RouteKey: "$default" });
  await gateway.deleteAccessLogSettings(stage);
  await gateway.tagResource({ ResourceArn: arn(`apis/${ApiId}/stages/live`), Tags: { t: "1" } });
  const { StageVariables, RouteSettings, AccessLogSettings, Tags } = await gateway.getStage(stage);
  expect([StageVariables, RouteSettings, AccessLogSettings, Tags]).toEqual([{ b: "2" }, {}, undefined, { t: "1" }]);
});

test("a domain's mappings have unique keys, hold their stage, and go with the domain", async () => {
  const { gateway, ApiId, hold, names } = await setUp("HTTP");
  const DomainName = "*.example.com";
  const domain = { DomainName, DomainNameConfigurations: [{ CertificateArn: "arn:aws:acm:one" }], Tags: { a: "1" } };
  const finish = hold("domainNameUpdating");
  const created = await gateway.createDomainName({ ...domain, MutualTlsAuthentication: { TruststoreUri: "s3://b/k" } });
  expect(created.DomainNameConfigurations).toMatchObject([{ DomainNameStatus: "UPDATING" }]);
  finish();
  await refused(gateway.createDomainName(domain), conflict);
  const updated = await gateway.updateDomainName({ DomainName, MutualTlsAuthentication: { TruststoreUri: "" } });
  expect(updated).toMatchObject({ ...domain, DomainNameConfigurations: [{ DomainNameStatus: "AVAILABLE" }] });
  expect(updated.MutualTlsAuthentication).toBeUndefined();
  const mapping = { DomainName, ApiId, Stage: "live" };
  await refused(gateway.createApiMapping(mapping), bad);
  await gateway.createStage({ ApiId, StageName: "live" });
  const { ApiMappingId } = await gateway.createApiMapping(mapping);
  await refused(gateway.createApiMapping(mapping), conflict);
  await gateway.updateApiMapping({ ...mapping, ApiMappingId, ApiMappingKey: "v1" });
  await gateway.createApiMapping(mapping);
  expect(names().slice(-2)).toEqual(["APIMapping v1", "APIMapping "]);
  await refused(gateway.deleteStage({ ApiId, StageName: "live" }), bad);
  await gateway.deleteDomainName({ DomainName });
  await gateway.deleteApi({ ApiId });
  expect(names()).toEqual([]);
});

test("a VPC link lags, is pending, and lingers while it is deleted", async () => {
  const { gateway, hold } = newAccount();
  const [show, finishCreate, finishDelete] = [hold("readLag"), hold("vpcLinkPending"), hold("vpcLinkDeleting")];
  const { VpcLinkId, VpcLinkStatus } = await gateway.createVpcLink({ Name: "a", SubnetIds: ["subnet-1"] });
  expect([VpcLinkStatus, (await gateway.getVpcLinks({})).Items]).toEqual(["PENDING", []]);
  show();
  finishCreate();
  expect(await gateway.updateVpcLink({ VpcLinkId, Name: "b" })).toMatchObject({
    Name: "b",
    VpcLinkStatus: "AVAILABLE",
  });
  await gateway.deleteVpcLink({ VpcLinkId });
  expect((await gateway.getVpcLink({ VpcLinkId })).VpcLinkStatus).toBe("DELETING");
  finishDelete();
  await refused(gateway.getVpcLink({ VpcLinkId }), missing);
});

test.each([true, false])("with the switch at %s, a write that overlaps another", async (on) => {
  const { account, gateway, ApiId, calls } = await setUp("HTTP");
  aws.setOverlappingWritesConflict(on, account);
  const overlap = async () => {
    await gateway.createStage({ ApiId, StageName: "a" }).catch(() => undefined);
  };
  aws.inject({ account, operation: "CreateRoute", effect: effects.callback("after", overlap) });
  await gateway.createRoute({ ApiId, RouteKey: "GET /" });
  await gateway.createStage({ ApiId, StageName: "b" });
  expect(calls("CreateStage").map(({ status }) => status)).toEqual([on ? 409 : 201, 201]);
});
