import { expect, test } from "vitest";
import { steadyWhenAsked } from "./hooks.ts";

test.each([
  [true, { runningCount: 1, deployments: [{}] }, "converging"],
  [true, { runningCount: 2, deployments: [{}, {}] }, "converging"],
  [true, { runningCount: 2, deployments: [{}] }, "ready"],
  [false, { runningCount: 0, deployments: [{}, {}] }, "ready"],
])("with waitForSteadyState %s, a service of two tasks with %j is %s", (waitForSteadyState, service, state) => {
  const context: any = { spec: { waitForSteadyState }, resource: { desiredCount: 2, ...service } };
  expect(steadyWhenAsked(context, "ready")).toBe(state);
});
