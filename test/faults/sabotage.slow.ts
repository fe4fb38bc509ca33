/** The fault suite is only worth its verdicts, so these take a safeguard away and show that it notices. */
import { exampleOf, World } from "@hawser/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseSchedule } from "../../packages/testkit/src/faults/schedules.ts";
import { runJobs } from "../../packages/testkit/src/faults/suite.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["apigatewayv2", "ecs"], startProviders: false, providerArgs: [] });
});
afterAll(() => world.stop());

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
