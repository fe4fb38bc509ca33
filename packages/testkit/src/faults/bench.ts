import type { Call } from "@hawser/sandbox";
import { type Example, familiesOf } from "../support/examples.ts";
import { familyNamed, familyOfObject } from "../support/families.ts";
import { suiteFactsOf } from "../support/family-facts.ts";
import { expectSetting, type SettingStep } from "../support/outcomes.ts";
import { recordOf, Tenant } from "../support/tenant.ts";
import { nameStaysTaken } from "../support/traits.ts";
import type { World } from "../support/world.ts";
import { BuiltProvider } from "./built-provider.ts";
import { type Fault, FAULTS } from "./faults.ts";
import { LocalProvider } from "./local-provider.ts";
import { everyStrike, type Schedule, type Strike, type WriteCounts } from "./schedules.ts";
import type { SubjectProvider, WriteHook } from "./subject-provider.ts";
import { type Phase, PHASES, Trial, Violation } from "./trial.ts";

export interface BenchOptions {
  namespaced: boolean;
  /** Runs the built binary, which serves every tenant, so only one such bench can run at a time. */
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

const STEPS: Record<Phase, SettingStep> = { create: "created", update: "edited", delete: "deleted" };

/** A tenant with what one example needs already made, on which trials of its subject run one after another. */
export class Bench {
  readonly #example: Example;
  readonly #options: BenchOptions;
  readonly #tenant: Tenant;
  readonly #faults: Record<string, Fault>;
  readonly #provider: SubjectProvider;
  /** Of the other families that the example needs. No fault strikes them. */
  readonly #neighbours: SubjectProvider[];
  #needs: any[] = [];
  #isUsed = false;
  /** These three are from the first trial, which has no faults. */
  #counts = {} as WriteCounts;
  #createCall: Call | undefined;
  #forProvider: object | undefined;

  private constructor(example: Example, tenant: Tenant, faults: Record<string, Fault>, options: BenchOptions) {
    const local = (family: string, sdkRetries = false) => {
      const objects = [...example.needs, example.subject].filter((object) => familyOfObject(object) === family);
      return new LocalProvider(tenant, familyNamed(family), { kinds: objects.map(({ kind }) => kind), sdkRetries });
    };
    const { name } = example.family;
    this.#example = example;
    this.#options = options;
    this.#tenant = tenant;
    this.#faults = faults;
    this.#provider = options.built
      ? new BuiltProvider(tenant.world, name)
      : local(name, options.sabotage === "sdk-retries");
    this.#neighbours = familiesOf([example]).flatMap((family) => (family === name ? [] : local(family)));
  }

  static async open(world: World, example: Example, options: BenchOptions) {
    const bench = await Bench.#prepare(world, example, options);
    await bench.#orAbandon(bench.run([]));
    return bench;
  }

  static async #prepare(world: World, example: Example, options: BenchOptions) {
    // Through a role, so that there is a token to expire.
    const config = (account: string) => ({ assumeRoleChain: [{ roleARN: `arn:aws:iam::${account}:role/hawser` }] });
    const tenant = await Tenant.open(world, { namespaced: options.namespaced, config });
    const { faults } = await suiteFactsOf(example.family.name);
    const bench = new Bench(example, tenant, { ...FAULTS, ...faults }, options);
    for (const provider of [bench.#provider, ...bench.#neighbours]) await provider.start();
    bench.#needs = await bench.#orAbandon(tenant.launch(...example.needs));
    return bench;
  }

  get strikes(): Strike[] {
    return everyStrike(this.#faults, this.#example, this.#counts);
  }

  /** A bench on which the subject can be made: this one, or one in a new account if AWS still has the name. */
  async cleared(): Promise<Bench> {
    if (!this.#isUsed || !nameStaysTaken(this.#example)) return this;
    await this.close();
    const next = await Bench.#prepare(this.#tenant.world, this.#example, this.#options);
    const [old, fresh] = [this.#names, next.#names];
    const retold = (value: unknown) =>
      JSON.parse(old.reduce((text, name, at) => text.replaceAll(name, fresh[at]!), JSON.stringify(value)));
    next.#counts = this.#counts;
    next.#createCall = retold(this.#createCall);
    next.#forProvider = retold(this.#forProvider);
    return next;
  }

  /** Throws what was violated. Resolves to whether every fault happened: a write may not come, after another fault. */
  async run(schedule: Schedule) {
    const trial = new Trial(this.#tenant, this.#example, this.#provider);
    const standing = this.#options.sabotage === "no-stored-intent" ? [dropIntent] : [];
    const fired = new Set<object>();
    this.#isUsed = true;
    for (const phase of PHASES) {
      const [awsBefore, kube] = [trial.writes.length, { writes: 0 }];
      this.#provider.hooks = [...standing, (_write, send) => (kube.writes++, send())];
      for (const strike of schedule.filter((each) => each.phase === phase)) {
        const fault = this.#faults[strike.fault];
        if (!fault) throw new Error(`there is no fault ${strike.fault}`);
        await fault.arm(trial, strike.index, () => fired.add(strike), this.#createCall!);
      }
      await trial[phase]();
      await this.#provider.running();
      for (const rule of trial.rules.splice(0)) rule.remove();
      if (schedule.length === 0) this.#counts[phase] = { kube: kube.writes, aws: trial.writes.length - awsBefore };
      await this.#checkSetting(trial, phase);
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
    for (const provider of [this.#provider, ...this.#neighbours]) await provider.kill();
  }

  /** All that differs between the requests of two benches. */
  get #names(): string[] {
    const ids = this.#needs.flatMap((need) => (need.spec ? [recordOf(need).id!] : []));
    return [...ids, this.#tenant.account, `-${this.#tenant.name}`];
  }

  async #checkSetting(trial: Trial, phase: Phase) {
    this.#forProvider ??= (await this.#tenant.get(trial.subject)).spec.forProvider;
    // An object that is deleted early may or may not have set a value that no delete resets.
    const isReset = phase === "delete" && this.#example.plan.setting?.deleted !== undefined;
    if (trial.expectsRefusal || (trial.deletedEarly && !isReset)) return;
    await expectSetting(this.#tenant, this.#example, this.#forProvider, STEPS[phase]).catch((error: unknown) => {
      throw new Violation("wrong", String(error));
    });
  }

  #orAbandon<T>(work: Promise<T>): Promise<T> {
    return work.catch(async (error: unknown) => {
      await this.abandon();
      throw error;
    });
  }
}
