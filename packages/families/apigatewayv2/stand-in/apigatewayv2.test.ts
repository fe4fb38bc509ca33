import { expect, test } from "vitest";
import { newAccount, refused } from "./test/stand-in.ts";

const proxy = {
  IntegrationType: "HTTP_PROXY",
  IntegrationMethod: "ANY",
  IntegrationUri: "https://example.com",
  PayloadFormatVersion: "1.0",
} as const;
const bad = "BadRequestException";

async function setUp() {
  const world = newAccount();
  const { ApiId } = await world.gateway.createApi({
    Name: "shop",
    ProtocolType: "HTTP",
    Description: "d",
    Tags: { a: "1" },
  });
  return { ...world, ApiId };
}

test("route keys are unique, targets must exist, and a target cannot be deleted", async () => {
  const { gateway, ApiId } = await setUp();
  const { IntegrationId } = await gateway.createIntegration({ ApiId, ...proxy });
  await refused(gateway.createRoute({ ApiId, RouteKey: "GET /", Target: "integrations/absent" }), bad);
  await refused(gateway.createRoute({ ApiId, RouteKey: "orders" }), bad);
  const { RouteId } = await gateway.createRoute({ ApiId, RouteKey: "GET /", Target: `integrations/${IntegrationId}` });
  await refused(gateway.createRoute({ ApiId, RouteKey: "GET /" }), "ConflictException");
  await gateway.createRoute({ ApiId, RouteKey: "$default" });
  await refused(gateway.updateRoute({ ApiId, RouteId, RouteKey: "$default" }), "ConflictException");
  await refused(gateway.deleteIntegration({ ApiId, IntegrationId }), "ConflictException");
  await gateway.deleteRoute({ ApiId, RouteId });
  await gateway.deleteIntegration({ ApiId, IntegrationId });
  await refused(gateway.deleteIntegration({ ApiId, IntegrationId }), "NotFoundException");
});

test("identical integrations both exist, come in pages, and go with their API", async () => {
  const { gateway, ApiId, names } = await setUp();
  for (let n = 0; n < 3; n++) await gateway.createIntegration({ ApiId, ...proxy });
  const first = await gateway.getIntegrations({ ApiId, MaxResults: "2" });
  const second = await gateway.getIntegrations({ ApiId, MaxResults: "2", NextToken: first.NextToken });
  expect([first.Items!.length, second.Items!.length, second.NextToken]).toEqual([2, 1, undefined]);
  await refused(gateway.getIntegrations({ ApiId, NextToken: "made-up" }), bad);
  await gateway.deleteApi({ ApiId });
  expect(names()).toEqual([]);
  await refused(gateway.getIntegrations({ ApiId }), "NotFoundException");
  await refused(gateway.createRoute({ ApiId, RouteKey: "GET /" }), "NotFoundException");
  await refused(gateway.deleteApi({ ApiId }), "NotFoundException");
});

test("an empty string clears an integration's description and parameter", async () => {
  const { gateway, ApiId } = await setUp();
  await refused(gateway.createIntegration({ ApiId, ...proxy, PayloadFormatVersion: "2.0" }), bad);
  const kept = {
    TlsConfig: { ServerNameToVerify: "example.com" },
    ResponseParameters: { 500: { "overwrite:statuscode": "403" } },
  };
  const { IntegrationId } = await gateway.createIntegration({
    ApiId,
    ...proxy,
    ...kept,
    Description: "marker",
    RequestParameters: { a: "1", b: "2" },
  });
  await gateway.updateIntegration({
    ApiId,
    IntegrationId,
    Description: "",
    TimeoutInMillis: 50,
    RequestParameters: { a: "", c: "3" },
  });
  const integration = await gateway.getIntegration({ ApiId, IntegrationId });
  expect(integration).toMatchObject({ ...proxy, ...kept, TimeoutInMillis: 50 });
  expect([integration.Description, integration.RequestParameters]).toEqual([undefined, { b: "2", c: "3" }]);
});

test("a service integration's parameters are replaced whole", async () => {
  const { gateway, ApiId } = await setUp();
  const { IntegrationId } = await gateway.createIntegration({
    ApiId,
    IntegrationType: "AWS_PROXY",
    IntegrationSubtype: "SQS-SendMessage",
    PayloadFormatVersion: "1.0",
    RequestParameters: { QueueUrl: "q", DelaySeconds: "5" },
  });
  await refused(
    gateway.updateIntegration({ ApiId, IntegrationId, RequestParameters: { QueueUrl: "q", DelaySeconds: "" } }),
    bad,
  );
  const updated = await gateway.updateIntegration({ ApiId, IntegrationId, RequestParameters: { QueueUrl: "q" } });
  expect(updated.RequestParameters).toEqual({ QueueUrl: "q" });
});

test("a route's members update, and a parameter goes only by its own call", async () => {
  const { gateway, ApiId } = await setUp();
  const required = { Required: true };
  const JwtConfiguration = { Issuer: "https://example.com", Audience: ["a"] };
  const authorizer = async (Name) =>
    (
      await gateway.createAuthorizer({
        ApiId,
        Name,
        AuthorizerType: "JWT",
        IdentitySource: ["$request.header.A"],
        JwtConfiguration,
      })
    ).AuthorizerId;
  const two = await authorizer("two");
  const jwt = { AuthorizationType: "JWT", AuthorizerId: await authorizer("one") } as const;
  const { RouteId } = await gateway.createRoute({
    ApiId,
    RouteKey: "GET /",
    ...jwt,
    AuthorizationScopes: ["read"],
    RequestParameters: { a: required, b: required },
  });
  await refused(gateway.updateRoute({ ApiId, RouteId, AuthorizerId: two }), bad);
  await gateway.updateRoute({
    ApiId,
    RouteId,
    ...jwt,
    AuthorizerId: two,
    AuthorizationScopes: [],
    RequestParameters: { c: required },
  });
  await gateway.deleteRouteRequestParameter({ ApiId, RouteId, RequestParameterKey: "a" });
  const route = await gateway.getRoute({ ApiId, RouteId });
  expect([route.AuthorizerId, route.AuthorizationScopes, route.RequestParameters]).toEqual([
    two,
    undefined,
    { b: required, c: required },
  ]);
});

test("an API's members, CORS settings and tags update and clear", async () => {
  const { gateway, ApiId } = await setUp();
  await gateway.updateApi({
    ApiId,
    Description: "",
    IpAddressType: "dualstack",
    CorsConfiguration: { AllowHeaders: ["X-Id"] },
  });
  const ResourceArn = `arn:aws:apigateway:us-east-1::/apis/${ApiId}`;
  await gateway.tagResource({ ResourceArn, Tags: { b: "2" } });
  await gateway.untagResource({ ResourceArn, TagKeys: ["a"] });
  expect((await gateway.getTags({ ResourceArn })).Tags).toEqual({ b: "2" });
  expect((await gateway.getApis({})).Items).toMatchObject([
    { IpAddressType: "dualstack", CorsConfiguration: { AllowHeaders: ["x-id"] }, Tags: { b: "2" } },
  ]);
  await gateway.deleteCorsConfiguration({ ApiId });
  const api = await gateway.getApi({ ApiId });
  expect([api.Description, api.CorsConfiguration]).toEqual([undefined, undefined]);
  await refused(gateway.createApi({ Name: "chat", ProtocolType: "WEBSOCKET" }), bad, /RouteSelectionExpression/);
});

test("a Target makes a managed route and integration, which follow updates", async () => {
  const { gateway, names } = newAccount();
  const { ApiId } = await gateway.createApi({ Name: "quick", ProtocolType: "HTTP", Target: "https://example.com" });
  expect((await gateway.getRoutes({ ApiId })).Items).toMatchObject([{ RouteKey: "$default", ApiGatewayManaged: true }]);
  await gateway.updateApi({ ApiId, Target: "https://example.org", RouteKey: "GET /" });
  expect((await gateway.getRoutes({ ApiId })).Items).toMatchObject([{ RouteKey: "GET /" }]);
  expect((await gateway.getIntegrations({ ApiId })).Items).toMatchObject([{ IntegrationUri: "https://example.org" }]);
  expect((await gateway.getStages({ ApiId })).Items).toMatchObject([
    { StageName: "$default", ApiGatewayManaged: true },
  ]);
  expect(names()).toEqual(["API quick"]);
});

test("a reimport replaces routes and integrations, and the document's details win", async () => {
  const { gateway, ApiId, names } = await setUp();
  await gateway.createRoute({ ApiId, RouteKey: "GET /old" });
  const Body = `
openapi: 3.0.1
info: {title: imported, version: 2, description: from the document}
x-amazon-apigateway-cors: {allowOrigins: ["*"]}
paths:
  /orders:
    x-amazon-apigateway-any-method:
      x-amazon-apigateway-integration: {type: http_proxy, httpMethod: any, uri: "https://example.com", payloadFormatVersion: 1.0}
    get:
      x-amazon-apigateway-integration: {type: mock}`;
  await refused(gateway.reimportApi({ ApiId, Body: "{" }), bad);
  await refused(gateway.reimportApi({ ApiId, Body, FailOnWarnings: true }), bad, /GET \/orders/);
  expect(names()).toEqual(["API shop", "Route GET /old"]);
  await gateway.reimportApi({ ApiId, Body });
  expect(names()).toEqual([
    "API imported",
    "Integration https://example.com",
    "Route ANY /orders",
    "Route GET /orders",
  ]);
  expect(await gateway.getApi({ ApiId })).toMatchObject({
    Version: "2",
    Description: "from the document",
    CorsConfiguration: { AllowOrigins: ["*"] },
  });
});
