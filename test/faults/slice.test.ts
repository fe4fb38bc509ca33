import { exampleOf, World } from "@hawser/testkit";
import { examples } from "@hawser/testkit/every-family";
import { afterAll, beforeAll, expect, test } from "vitest";
import { slicePlan } from "../../packages/testkit/src/faults/plans.ts";
import { parseSchedule } from "../../packages/testkit/src/faults/schedules.ts";
import { runJobs } from "../../packages/testkit/src/faults/suite.ts";

const SEED = Number(process.env.HAWSER_FAULT_SEED ?? 1);

let world: World;
beforeAll(async () => {
  world = await World.start({ startProviders: false, providerArgs: [] });
});
afterAll(() => world.stop());

test(
  "no fault in a seeded slice duplicates, loses or stalls a resource of any kind",
  { timeout: 480_000 },
  async () => {
    const results = await runJobs(world, slicePlan(examples, SEED));
    expect(results.filter(({ violation }) => violation)).toEqual([]);
    expect(results.filter(({ fired }) => fired).length).toBeGreaterThan(examples.length);
    expect(results.filter(({ built }) => built)).toHaveLength(3);
  },
);

test.concurrent.for([
  ["no-stored-intent", "create.crash-after-aws.0"],
  ["sdk-retries", "create.response-lost.0"],
] as const)("with %s the suite reports duplicates", async ([sabotage, schedule]) => {
  const titles = ["apigatewayv2/API", "apigatewayv2/Integration", "ecs/TaskDefinition"];
  const schedules = () => [parseSchedule(schedule)];
  const results = await runJobs(
    world,
    titles.map((title) => ({ example: exampleOf(title), namespaced: true, sabotage, schedules })),
  );
  expect(results.map(({ violation }) => violation?.is)).toEqual(["duplicate", "duplicate", "duplicate"]);
});
