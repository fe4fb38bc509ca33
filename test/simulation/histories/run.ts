/** Plays one history against the real controllers. */
import type { Call } from "../world/door.ts";
import { seededRandom } from "../world/random.ts";
import type { Replica } from "../world/replica.ts";
import { World } from "../world/world.ts";
import { judgeEnding } from "./ending.ts";
import { type CloudStrike, FAULTS, type FaultName, type KubeStrike } from "./faults.ts";
import type { History, Step } from "./history.ts";
import { Ledger, type Life } from "./ledger.ts";
import type { Finding, Limit } from "./limits.ts";
import { NAMESPACES, People } from "./people.ts";
import { Referee } from "./referee.ts";
import { traceOf } from "./trace.ts";

const RESTART_MS = 1500;
/** Longer than any wait, retry or poll that could still change something. */
const QUIET_MS = 100_000;
const MAX_ENDING_MS = 30 * 60_000;
const SELECTORS = { one: [undefined], replicas: [undefined, undefined], shards: ["shard=a", "shard!=a"] };

export interface Verdict {
  findings: Finding[];
  passes: number;
}

export async function play(history: History, log?: (line: string) => void): Promise<Verdict> {
  const run = new Run(history);
  try {
    if (log) traceOf(run, log);
    await run.play(log);
    return { findings: run.findings, passes: run.world.replicas.reduce((sum, { passes }) => sum + passes, 0) };
  } finally {
    run.world.close();
  }
}

export class Run {
  readonly history: History;
  readonly world: World;
  readonly ledger: Ledger;
  readonly findings: Finding[] = [];
  readonly cloudStrikes: CloudStrike[] = [];
  readonly kubeStrikes: KubeStrike[] = [];
  running: Replica[] = [];
  /** Who sent each call, as of when it was sent. */
  readonly callers = new WeakMap<Call, Life>();
  readonly sentPasswords = new Set<string>();
  readonly #crashes: number[] = [];
  readonly #random: () => number;
  #kubeWrites = 0;
  #changedAt = 0;

  constructor(history: History) {
    this.history = history;
    const random = (this.#random = seededRandom(history.seed ^ 0x5eed));
    const cloud = {
      latency: () => 5 + Math.floor(random() * 30),
      readLag: () => Math.floor(random() * history.readLagMs),
    };
    const world = (this.world = new World({ kind: history.kind, seed: history.seed, namespaces: NAMESPACES, cloud }));
    this.ledger = new Ledger(world);
    world.door.options.intercept = (call, land) => this.#onCall(call, land);
    world.door.onWrite(({ call, effect, resource }) => {
      this.#changedAt = Date.now();
      if (effect === "created")
        this.ledger.origins.set(resource!, { maker: this.callers.get(call)!, sentAt: call.sentAt });
    });
    world.store.onChange(({ by }) => {
      this.#changedAt = Date.now();
      if (by.startsWith("replica")) this.#kubeWrites++;
    });
    new Referee(this);
  }

  flag(finding: Finding): void {
    this.findings.push(finding);
  }

  /** A limit that the object has run into. */
  limitOf(life: Life): Limit | undefined {
    if (life.mistook) return "stranger-in-place-of-lost-create";
    const replacedAt = life.unmirroredAt;
    // One process that lives through a replace remembers the record. Any other may have seen only the status.
    const isAlone = this.history.providers === "one" && !this.crashedNear(replacedAt ?? 0, 20_000);
    return life.limit ?? (replacedAt !== undefined && !isAlone ? "replaced-before-status" : undefined);
  }

  crashedNear(time: number, withinMs: number): boolean {
    return this.#crashes.some((at) => Math.abs(at - time) < withinMs);
  }

  crash(name: string | undefined): void {
    const replica = this.running.find(({ client }) => client.name === name);
    if (!replica) return;
    this.#crashes.push(Date.now());
    replica.kill();
    this.running = this.running.filter((other) => other !== replica);
    setTimeout(() => this.#start(replica.options.watchLabelSelector || undefined), RESTART_MS);
  }

  async play(log?: (line: string) => void): Promise<void> {
    const { clock } = this.world;
    const people = new People(this);
    for (const selector of SELECTORS[this.history.providers]) this.#start(selector);
    await clock.run(50);
    for (const step of this.history.steps) {
      await this.#waitFor(step.when);
      log?.(`${clock.elapsed} ${step.do} ${JSON.stringify([step.object, step.other, step.variant])}`);
      if (step.do in FAULTS) FAULTS[step.do as FaultName](this, step.variant);
      else people.act(step);
    }

    this.#changedAt = Date.now();
    const deadline = Date.now() + MAX_ENDING_MS;
    while (Date.now() < this.#changedAt + QUIET_MS && Date.now() < deadline) {
      await clock.run(Math.min(this.#changedAt + QUIET_MS - Date.now(), 45_000));
      // A fault that has found nothing to strike by now would only put off the end.
      this.cloudStrikes.length = this.kubeStrikes.length = 0;
    }
    if (Date.now() >= deadline) this.flag({ invariant: "stall", message: "the writes never end" });
    else judgeEnding(this);
  }

  async #waitFor(when: Step["when"]): Promise<void> {
    const { clock, door } = this.world;
    if ("ms" in when) return when.ms > 0 ? clock.run(when.ms) : undefined;
    const [count, more] =
      "kubeWrites" in when ? [() => this.#kubeWrites, when.kubeWrites] : [() => door.writes.length, when.cloudWrites];
    const target = count() + more;
    await clock.runUntil(() => count() >= target, 35_000);
  }

  #start(labelSelector: string | undefined): void {
    // Only a poll shows what was done by hand. Otherwise none comes, so that a stall cannot hide behind one.
    const polls = this.history.steps.some((step) =>
      /ByHand|lands|stranger|restore|import|observe|orphan/.test(step.do),
    );
    const replica: Replica = this.world.start({
      args: ["--poll", polls ? "80s" : "2h"],
      labelSelector,
      latency: () => Math.floor(this.#random() * 4),
      watchLag: () => Math.floor(this.#random() * this.history.watchLagMs),
      intercept: (request, send) => {
        const strike = this.kubeStrikes.find((each) => each.skip-- === 0);
        if (!strike) return send();
        this.kubeStrikes.splice(this.kubeStrikes.indexOf(strike), 1);
        return strike.strike(request, send, () => this.crash(replica.client.name));
      },
    });
    this.running.push(replica);
  }

  #onCall(call: Call, land: () => unknown): unknown {
    if (call.values?.password) this.sentPasswords.add(call.values.password);
    if (call.mutating) this.callers.set(call, this.ledger.lifeOf(call.caller.metadata.uid)!);
    const strike = this.cloudStrikes.find((each) => each.times > 0 && each.matches(call) && each.skip-- <= 0);
    if (!strike) return land();
    strike.times--;
    this.#changedAt = Date.now();
    return strike.strike(call, land);
  }
}
