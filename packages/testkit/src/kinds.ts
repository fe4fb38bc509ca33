/** A family's quick suites that need Kubernetes. They share one sandbox, since starting it is much of their cost. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { killJobs, sliceJob } from "./faults/plans.ts";
import { runJobs } from "./faults/suite.ts";
import { lifecycle } from "./lifecycle/life.ts";
import { chosenExamplesOf, type Example, familiesOf, isNamespaced } from "./support/examples.ts";
import { leavesNothing } from "./support/traits.ts";
import { FAST, World } from "./support/world.ts";

const SEED = Number(process.env.HAWSER_FAULT_SEED ?? 1);
const BOTH_SCOPES = process.env.HAWSER_BOTH_SCOPES !== undefined;

/** Each example leads a whole life, and then a few with a fault in them. */
export async function testKinds(family: string, { mayBeUncounted = false } = {}) {
  const examples = await chosenExamplesOf(family);
  const families = familiesOf(examples);

  let world: World;
  beforeAll(async () => {
    world = await World.start({ families, startProviders: false, providerArgs: [] });
  });
  afterAll(() => world.stop());

  test.skipIf(mayBeUncounted)("each kind is counted in the inventory, or has a `setting` in its test plan", () => {
    const unchecked = examples.filter(({ plan, bound }) => plan.uncounted && !plan.setting && !leavesNothing(bound));
    expect(unchecked.map(({ title }) => title)).toEqual([]);
  });

  describe.runIf(examples.length > 0)("lifecycle", () => {
    const providers = () => families.map((name) => world.sandbox.provider(name));
    beforeAll(async () => {
      await Promise.all(providers().map((provider) => provider.start({ args: FAST })));
    });
    afterAll(() => Promise.all(providers().map((provider) => provider.kill())));

    for (const example of examples) {
      for (const namespaced of BOTH_SCOPES ? [false, true] : [isNamespaced(example)]) {
        const title = `${example.title} (namespaced: ${namespaced})`;
        test.concurrent(`${title} is created, quiet, updated, repaired, imported and deleted`, () =>
          lifecycle(world, example, namespaced),
        );
      }
    }
  });

  describe.runIf(examples.length > 0)("faults", { timeout: 480_000 }, () => testFaultSlice(() => world, examples));
}

function testFaultSlice(worldOf: () => World, examples: Example[]) {
  for (const example of examples) {
    test.concurrent(`${example.title} is not duplicated, lost or stalled by a seeded slice`, async ({ expect }) => {
      const results = await runJobs(worldOf(), [sliceJob(example, SEED)]);
      expect(results.filter(({ violation }) => violation)).toEqual([]);
      expect(results[0]?.fired, "the crash after the create").toBe(true);
    });
  }

  test("the built provider survives a SIGKILL", async () => {
    const results = await runJobs(worldOf(), killJobs(examples, SEED, 1, 1));
    expect(results.filter(({ violation }) => violation)).toEqual([]);
    expect(results).toMatchObject([{ built: true }]);
  });
}
