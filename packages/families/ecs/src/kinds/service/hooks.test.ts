import { expect, test } from "vitest";
import { asEcsTakes, fitUpdate } from "./hooks.ts";

function sent(request: object, resource: object, changed: string[]): object {
  const context: any = { request, resource, have: resource, spec: {}, changed: new Set(changed) };
  fitUpdate(context);
  return request;
}

test.each([
  ["aws-service-role", undefined],
  ["/aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS", undefined],
  ["arn:aws:iam::123456789012:role/aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS", undefined],
  ["/team/balancer", "/team/balancer"],
])("a create with the role %s names %s", (iamRole, role) => {
  expect(asEcsTakes({ region: "us-east-1", iamRole }).iamRole).toBe(role);
});

test("a change of percentage under CodeDeploy carries none of ECS's own rollout settings", () => {
  const percentages = { maximumPercent: 150, minimumHealthyPercent: 100 };
  const own = { strategy: "ROLLING", deploymentCircuitBreaker: { enable: false, rollback: false } };
  const under = (type: string): object =>
    sent({ deploymentConfiguration: { ...percentages, ...own } }, { deploymentController: { type } }, [
      "deploymentMaximumPercent",
    ]);
  expect(under("CODE_DEPLOY")).toEqual({ deploymentConfiguration: percentages });
  expect(under("ECS")).toEqual({ deploymentConfiguration: { ...percentages, ...own } });
});

test("a change of capacity providers forces a deployment", () => {
  const request = { capacityProviderStrategy: [] };
  expect(sent(request, {}, ["capacityProviderStrategy"])).toHaveProperty("forceNewDeployment", true);
});
