import { afterAll, beforeAll, describe, test } from "vitest";
import { examples } from "../support/examples.ts";
import { lifecycle } from "../support/lifecycle.ts";
import { World } from "../support/world.ts";

let world: World;
beforeAll(async () => {
  world = await World.start();
});
afterAll(() => world.stop());

describe.each([
  ["cluster-scoped", false],
  ["namespaced", true],
])("%s", (_scope, namespaced) => {
  test.concurrent.for(examples)("$title is created, quiet, updated, repaired, imported and deleted", (example) =>
    lifecycle(world, example, namespaced),
  );
});
