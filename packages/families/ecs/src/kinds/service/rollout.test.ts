import type { Deployment, Service } from "@aws-sdk/client-ecs";
import { expect, test } from "vitest";
import { failureReason, steadyWhenAsked } from "./rollout.ts";

test.each([
  [true, { runningCount: 1, deployments: [{}] }, "converging"],
  [true, { runningCount: 2, deployments: [{}, {}] }, "converging"],
  [true, { runningCount: 2, deployments: [{ rolloutState: "IN_PROGRESS" }] }, "converging"],
  [true, { runningCount: 2, deployments: [{ rolloutState: "COMPLETED" }] }, "ready"],
  [true, { runningCount: 2, deployments: [{}] }, "ready"],
  [false, { runningCount: 0, deployments: [{}, {}] }, "ready"],
])("with waitForSteadyState %s, a service of two tasks with %j is %s", (waitForSteadyState, service, state) => {
  const context: any = { spec: { waitForSteadyState }, resource: { desiredCount: 2, ...service } };
  expect(steadyWhenAsked(context, "ready")).toBe(state);
});

const deployment = (number: number, more: Deployment = {}): Deployment => ({
  id: `ecs-svc/${number}`,
  createdAt: new Date(number),
  rolloutState: "COMPLETED",
  ...more,
});
const broken: Deployment = { rolloutState: "FAILED", rolloutStateReason: "breaker" };
const events = [
  "(service web) has reached a steady state.",
  "(service web) rolling back to deployment ecs-svc/1.",
  "(service web) (deployment ecs-svc/2) deployment failed: alarm detected.",
].map((message) => ({ message }));

test.each<[string, Service, string | undefined]>([
  ["a completed deployment", { deployments: [deployment(1)] }, undefined],
  ["a service without deployments", {}, undefined],
  ["a tripped breaker", { deployments: [deployment(2, broken), deployment(1)] }, "The deployment failed: breaker"],
  [
    "tasks that keep failing",
    { deployments: [deployment(2, { rolloutState: "IN_PROGRESS", failedTasks: 10 })] },
    "The deployment's tasks fail to start",
  ],
  [
    "a rollback under way",
    { deployments: [deployment(1), deployment(2, broken)] },
    "ECS rolled the deployment back: breaker",
  ],
  ["a finished rollback", { deployments: [deployment(1)], events }, "ECS rolled the deployment back: alarm detected"],
  ["a deployment after a rollback", { deployments: [deployment(12), deployment(2, broken)], events }, undefined],
])("the failure reason of %s", (_what, service, reason) => {
  expect(failureReason(service)).toBe(reason);
});
