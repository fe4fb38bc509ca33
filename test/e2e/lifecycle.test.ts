import { World } from "@hawser/testkit";
import { examples } from "@hawser/testkit/every-family";
import { afterAll, beforeAll, test } from "vitest";
import { lifecycle } from "../../packages/testkit/src/lifecycle/life.ts";

let world: World;
beforeAll(async () => {
  world = await World.start();
});
afterAll(() => world.stop());

// The scopes share all their code, so each example takes one in turn unless both are asked for.
const both = process.env.HAWSER_BOTH_SCOPES !== undefined;
const runs = examples.flatMap((example, index) =>
  (both ? [false, true] : [index % 2 === 1]).map((namespaced) => ({ ...example, namespaced })),
);

test.concurrent.for(runs)(
  "$title (namespaced: $namespaced) is created, quiet, updated, repaired, imported and deleted",
  (run) => lifecycle(world, run, run.namespaced),
);
