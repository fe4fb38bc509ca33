import type { Call } from "@hawser/sandbox";
import type { Example } from "../support/examples.ts";
import { boundKindOf } from "../support/families.ts";
import { Tenant } from "../support/tenant.ts";
import type { World } from "../support/world.ts";
import { BuiltProvider } from "./built-provider.ts";
import { FAULTS } from "./faults.ts";
import { LocalProvider } from "./local-provider.ts";
import type { Schedule, WriteCounts } from "./schedules.ts";
import type { SubjectProvider, WriteHook } from "./subject-provider.ts";
import { PHASES, Trial } from "./trial.ts";

export interface BenchOptions {
  namespaced: boolean;
  /** Runs the built binary, which serves every tenant, so only one such bench per family can run at a time. */
  built?: boolean;
  /** Takes a safeguard away, to show that the suite notices. */
  sabotage?: "no-stored-intent" | "sdk-retries";
}

/** The provider believes that its intent is stored, but the API server never sees it. */
const dropIntent: WriteHook = async ({ body }, send) => {
  const record = body?.metadata?.annotations?.["hawser.dev/record"];
  if (!record?.includes('"attempt"')) return send();
  const { attempt, ...rest } = JSON.parse(record);
  const annotations = { ...body.metadata.annotations, "hawser.dev/record": JSON.stringify(rest) };
  const stored = await send({ ...body, metadata: { ...body.metadata, annotations } });
  stored.metadata.annotations["hawser.dev/record"] = record;
  return stored;
};

/** A tenant with what one example needs already made, on which trials of its subject run one after another. */
export class Bench {
  readonly #example: Example;
  readonly #tenant: Tenant;
  readonly #provider: SubjectProvider;
  readonly #standingHooks: WriteHook[];
  #needs: any[] = [];
  /** From the last trial without faults. */
  counts = {} as WriteCounts;
  #createCall: Call | undefined;

  private constructor(example: Example, tenant: Tenant, provider: SubjectProvider, options: BenchOptions) {
    this.#example = example;
    this.#tenant = tenant;
    this.#provider = provider;
    this.#standingHooks = options.sabotage === "no-stored-intent" ? [dropIntent] : [];
  }

  static async open(world: World, example: Example, options: BenchOptions) {
    // Through a role, so that there is a token to expire.
    const config = (account: string) => ({ assumeRoleChain: [{ roleARN: `arn:aws:iam::${account}:role/hawser` }] });
    const tenant = await Tenant.open(world, { namespaced: options.namespaced, config });
    const kinds = [...example.needs, example.subject].filter(boundKindOf).map(({ kind }) => kind);
    const provider = options.built
      ? new BuiltProvider(world, example.family.name)
      : new LocalProvider(tenant, example.family, { kinds, retryUnsafeCalls: options.sabotage === "sdk-retries" });
    const bench = new Bench(example, tenant, provider, options);
    await provider.start();
    try {
      bench.#needs = await tenant.launch(...example.needs);
      await bench.run([]);
    } catch (error) {
      await bench.abandon();
      throw error;
    }
    return bench;
  }

  /** Throws what was violated. Resolves to whether every fault happened: a write may not come, after another fault. */
  async run(schedule: Schedule) {
    const trial = new Trial(this.#tenant, this.#example, this.#provider);
    const fired = new Set<object>();
    for (const phase of PHASES) {
      const [awsBefore, kube] = [trial.writes.length, { writes: 0 }];
      this.#provider.hooks = [...this.#standingHooks, (_write, send) => (kube.writes++, send())];
      for (const strike of schedule.filter((each) => each.phase === phase)) {
        await FAULTS[strike.fault]!.arm(trial, strike.index, () => fired.add(strike), this.#createCall!);
      }
      await trial[phase]();
      await this.#provider.running();
      for (const rule of trial.rules.splice(0)) rule.remove();
      if (schedule.length === 0) this.counts[phase] = { kube: kube.writes, aws: trial.writes.length - awsBefore };
    }
    this.#provider.hooks = [];
    this.#createCall ??= trial.creates[0];
    await trial.finish();
    return fired.size === new Set(schedule).size;
  }

  async close() {
    await this.#tenant.remove(...this.#needs.toReversed());
    await this.abandon();
  }

  async abandon() {
    await this.#provider.running().catch(() => undefined);
    await this.#provider.kill();
  }
}
