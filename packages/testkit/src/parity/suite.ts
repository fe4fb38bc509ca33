/** Takes all cases through each stage together, since Terraform's waiters are only cheap side by side. */
import { messageOf } from "@hawser/runtime";
import type { Example } from "../support/examples.ts";
import type { World } from "../support/world.ts";
import { type Case, isManaged, openCase } from "./case.ts";
import { addressOf, configurationOf } from "./configuration.ts";
import { compareAws, type Comparison } from "./differences.ts";
import { terraformFactsOf } from "./facts.ts";
import { adopt, type Adoption, create, store } from "./hawser.ts";
import { readBack } from "./read-back.ts";
import { applyAll, type Applied, type State } from "./tofu.ts";
import { storedObject } from "./upstream.ts";

/** How many cases Hawser works on at once, so that none waits long for its turn. */
const WIDTH = 6;

export interface Result {
  title: string;
  /** Terraform did not make the example, so nothing was compared. */
  terraformError?: string;
  errors: string[];
  created?: Comparison;
  adopted?: Adoption;
}

interface Run extends Case {
  result: Result;
  /** The manifests as the adopter's own, and later as upstream would have stored them. */
  objects: any[];
}

export async function runSuite(world: World, prefix: string, examples: Example[], log: (text: string) => void) {
  const runs: Run[] = [];
  for (const [index, example] of examples.entries()) {
    const opened = await openCase(world, example, index);
    const objects = opened.manifests.map((manifest) => opened.adopter.own(manifest));
    runs.push({ ...opened, objects, result: { title: example.title, errors: [] } });
  }

  log(`Applying ${runs.length} examples through OpenTofu and through Hawser`);
  const [states] = await Promise.all([applyInEachAccount(world, prefix, runs), forEach(runs, create)]);
  const made = runs.filter(({ result }) => result.terraformError === undefined);

  log("Reading both back");
  await forEach(made, async ({ result, creator, families, regions, terraformAccount }) => {
    const read = async (account: string) => ({ account, found: await readBack(world.aws, families, account, regions) });
    if (result.errors.length === 0)
      result.created = compareAws(
        await read(terraformAccount),
        await read(creator.account),
        families.map(terraformFactsOf),
      );
  });

  log("Adopting what Terraform made");
  await adoptAll(world, made, states);
  return runs.map(({ result }) => result);
}

/** Resolves to the states just after the creates and once converged. */
async function applyInEachAccount(world: World, prefix: string, runs: Run[]): Promise<State[]> {
  const all: Applied[] = [];
  for (const account of new Set(runs.map(({ terraformAccount }) => terraformAccount))) {
    const own = runs.filter(({ terraformAccount }) => terraformAccount === account);
    all.push(await applyWithTerraform(world, prefix, account, own));
  }
  return [0, 1].map((stage) => new Map(all.flatMap(({ states }) => [...states[stage]!])));
}

async function applyWithTerraform(world: World, prefix: string, account: string, runs: Run[]) {
  const configurations = new Map<string, object>();
  for (const { id, objects, result } of runs) {
    try {
      configurations.set(id, configurationOf(objects));
    } catch (error) {
      result.terraformError = messageOf(error);
    }
  }
  const applied = await applyAll(prefix, world.aws.endpoint, account, configurations);
  for (const { id, objects, result } of runs.filter((run) => configurations.has(run.id))) {
    const missing = objects.filter(isManaged).find((object) => !applied.states.at(-1)!.get(addressOf(object)));
    const error = applied.errors.get(id) ?? (missing && `${addressOf(missing)} is not in Terraform's state`);
    if (error) result.terraformError = error;
  }
  return applied;
}

async function adoptAll(world: World, runs: Run[], states: State[]) {
  const providers = [...new Set(runs.flatMap(({ families }) => families))].map((name) => world.sandbox.provider(name));
  const lookups = states.map((state) => (object) => state.get(addressOf(object)));
  await Promise.all(providers.map((provider) => provider.stop()));
  const stored = await forEach(runs, (run) => {
    run.objects = run.objects.map((each) => (isManaged(each) ? storedObject(each, run.objects, lookups) : each));
    return store(run, run.objects);
  });

  const since = world.aws.calls.length;
  await Promise.all(providers.map((provider) => provider.start()));
  await forEach(stored, async (run) => {
    run.result.adopted = await adopt(run, run.objects, since);
  });
}

/** Resolves to the runs for which `step` succeeded. An error is its own run's result, and hides no other. */
async function forEach(runs: Run[], step: (run: Run) => Promise<unknown>) {
  const [waiting, succeeded] = [[...runs], [] as Run[]];
  const work = async () => {
    for (let run = waiting.shift(); run; run = waiting.shift()) {
      try {
        await step(run);
        succeeded.push(run);
      } catch (error) {
        run.result.errors.push(messageOf(error));
      }
    }
  };
  await Promise.all(Array.from({ length: WIDTH }, work));
  return succeeded;
}
