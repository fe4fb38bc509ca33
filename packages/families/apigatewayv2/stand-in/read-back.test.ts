import { expect, test } from "vitest";
import { newAccount } from "./test/stand-in.ts";

async function setUp() {
  const { gateway } = newAccount();
  const { ApiId } = await gateway.createApi({ Name: "shop", ProtocolType: "HTTP" });
  return { gateway, ApiId, stage: { ApiId, StageName: "live" } };
}

test("an automatic stage fails to deploy until its API has a route", async () => {
  const { gateway, ApiId, stage } = await setUp();
  await gateway.createStage({ ...stage, AutoDeploy: true });
  const failed = await gateway.getStage(stage);
  expect(failed.DeploymentId).toBeUndefined();
  expect(failed.LastDeploymentStatusMessage).toMatch(/^Deployment attempt failed/);
  await gateway.createRoute({ ApiId, RouteKey: "$default" });
  const deployed = await gateway.getStage(stage);
  expect(deployed.DeploymentId).toBeDefined();
  expect(deployed.LastDeploymentStatusMessage).not.toMatch(/failed/);
});

test("a stage has no throttling limits until it is given some, and 0 is a limit", async () => {
  const { gateway, stage } = await setUp();
  expect((await gateway.createStage(stage)).DefaultRouteSettings).toEqual({ DetailedMetricsEnabled: false });
  const DefaultRouteSettings = { ThrottlingBurstLimit: 0, ThrottlingRateLimit: 0 };
  await gateway.updateStage({ ...stage, DefaultRouteSettings });
  expect(await gateway.getStage(stage)).toMatchObject({ DefaultRouteSettings });
});

test("an access log's ARN loses its wildcard", async () => {
  const { gateway, stage } = await setUp();
  const arn = "arn:aws:logs:us-east-1:123456789012:log-group:access";
  await gateway.createStage({
    ...stage,
    AccessLogSettings: { DestinationArn: `${arn}:*`, Format: "$context.requestId" },
  });
  expect((await gateway.getStage(stage)).AccessLogSettings!.DestinationArn).toBe(arn);
});

test("an emptied status code stays listed", async () => {
  const { gateway, ApiId } = await setUp();
  const { IntegrationId } = await gateway.createIntegration({
    ApiId,
    IntegrationType: "AWS_PROXY",
    IntegrationUri: "arn:function",
    PayloadFormatVersion: "2.0",
    ResponseParameters: { 500: { "overwrite:statuscode": "403" } },
  });
  await gateway.updateIntegration({ ApiId, IntegrationId, ResponseParameters: { 500: {} } });
  expect((await gateway.getIntegration({ ApiId, IntegrationId })).ResponseParameters).toEqual({ 500: {} });
});
