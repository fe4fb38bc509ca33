import { isDeepStrictEqual } from "node:util";
import { Backoff, keyOf, parseKey, WatchCache, WorkQueue } from "@hawser/kube";
import type { Wakeups } from "../cluster/index.ts";
import type { Controller } from "../host/index.ts";
import { pickBy } from "../json.ts";
import { faultsOf } from "./conditions.ts";
import { census, measurePass } from "./measures.ts";
import { ANNOTATIONS, type ManagedObject } from "./object.ts";
import { type Outcome, StaleObject } from "./outcome.ts";
import type { Pacer } from "./pacer.ts";
import { type Environment, type Memory, Pass } from "./pass.ts";
import { reconcile } from "./reconcile.ts";
import { nextPassIn } from "./schedule.ts";
import { report } from "./status.ts";

const STOP_GRACE_MS = 20_000;
/** Every call in a pass has its own timeout, so a pass this long is a fault of ours. */
const STALLED_PASS_MS = 15 * 60_000;
/** Passes that may follow one another at once before we suspect a loop and back off. */
const MAX_STREAK = 10;
const BOOKKEEPING = new Set<string>([
  ANNOTATIONS.createPending,
  ANNOTATIONS.createSucceeded,
  ANNOTATIONS.createFailed,
  ANNOTATIONS.record,
]);

interface Tracked extends Memory {
  uid: string | undefined;
  /** Our last write, until the cache has caught up with it. */
  written?: ManagedObject | undefined;
  /** The newest version that a pass has dealt with, and the newest that asks for one. */
  handled: bigint;
  wanted: bigint;
  running: boolean;
  /** The cache lost a race, so the next pass reads from the API server. */
  distrustCache: boolean;
  streak: number;
}

const versionOf = (object: ManagedObject): bigint => BigInt(object.metadata.resourceVersion ?? 0);

/** Status and our own bookkeeping wake nothing: two replicas would otherwise keep waking each other. */
function wakes(previous: ManagedObject | undefined, current: ManagedObject): boolean {
  const relevant = ({ metadata: { generation, labels, finalizers, annotations = {} } }: ManagedObject): unknown => [
    generation,
    labels,
    finalizers,
    pickBy(annotations, (_value, name) => !BOOKKEEPING.has(name)),
    ANNOTATIONS.record in annotations,
    ANNOTATIONS.createPending in annotations,
  ];
  return !previous || !isDeepStrictEqual(relevant(previous), relevant(current));
}

/** Decides when each object of one kind, in one scope, gets a pass. */
export class ManagedController implements Controller {
  readonly #env: Environment;
  readonly #wakeups: Wakeups;
  readonly #pacer: Pacer;
  readonly #cache: WatchCache<ManagedObject>;
  readonly #queue: WorkQueue;
  readonly #backoff = new Backoff();
  readonly #tracked = new Map<string, Tracked>();
  #shared: ReturnType<Environment["objects"]["share"]> | undefined;
  #untrack: (() => void) | undefined;

  constructor(env: Environment, wakeups: Wakeups, pacer: Pacer) {
    const { client, log, options } = env.host;
    this.#env = env;
    this.#wakeups = wakeups;
    this.#pacer = pacer;
    this.#cache = new WatchCache<ManagedObject>(client, env.resource, {
      log,
      timings: { unhealthyAfterMs: options.watchUnhealthyAfterMs },
      onChange: (previous, current) => this.#changed(previous, current),
    });
    const handler = (key: string, signal: AbortSignal): Promise<void> => this.#handle(key, signal);
    this.#queue = new WorkQueue({ workers: options.maxReconcileRate, log, handler });
  }

  start(): void {
    const { host, objects, resource } = this.#env;
    this.#shared = objects.share(resource, this.#cache);
    this.#untrack = host.metrics.track(resource, () => ({
      ...census(this.#cache.values()),
      depth: this.#queue.depth,
      active: this.#queue.active,
    }));
    this.#cache.start();
    void this.#cache.synced.then(() => this.#queue.start());
  }

  async stop(): Promise<void> {
    // A create in flight gets the time to save its id.
    await this.#queue.stop(STOP_GRACE_MS);
    this.#cache.stop();
    this.#shared?.close();
    this.#untrack?.();
    for (const key of this.#tracked.keys()) this.#forget(key);
  }

  health(): string | undefined {
    const stalled = this.#queue.longestRunningMs > STALLED_PASS_MS;
    return stalled ? `a pass over a ${this.#env.resource.kind} has not ended` : this.#cache.health();
  }

  #changed(previous: ManagedObject | undefined, current: ManagedObject | undefined): void {
    this.#shared?.changed(previous, current);
    if (!current) {
      if (previous) this.#forget(keyOf(previous.metadata));
      return;
    }
    const key = keyOf(current.metadata);
    const tracked = this.#track(key, current);
    const version = versionOf(current);
    // A version that goes backwards means that etcd was restored, and all that we remember is void.
    if (previous && version < versionOf(previous)) Object.assign(tracked, { handled: 0n, written: undefined });
    else if (!wakes(previous, current)) {
      this.#dropCaughtUpWrite(tracked, current);
      return;
    }
    this.#dropCaughtUpWrite(tracked, current);
    tracked.wanted = version;
    if (!tracked.running && version > tracked.handled) this.#queue.add(key);
  }

  #dropCaughtUpWrite(tracked: Tracked, cached: ManagedObject): void {
    if (tracked.written && versionOf(tracked.written) <= versionOf(cached)) tracked.written = undefined;
  }

  #track(key: string, { metadata: { uid } }: ManagedObject): Tracked {
    const tracked = this.#tracked.get(key) ?? {
      uid,
      subscriber: this.#wakeups.subscriber(() => this.#queue.add(key)),
      statusWrittenAt: Date.now(),
      handled: 0n,
      wanted: 0n,
      running: false,
      distrustCache: false,
      streak: 0,
    };
    this.#tracked.set(key, tracked);
    return tracked;
  }

  #forget(key: string): void {
    this.#tracked.get(key)?.subscriber.close();
    this.#tracked.delete(key);
    this.#queue.cancel(key);
    this.#backoff.reset(key);
  }

  async #handle(key: string, signal: AbortSignal): Promise<void> {
    await this.#pacer.turn(signal);
    const tracked = this.#tracked.get(key);
    if (!tracked) return;
    tracked.running = true;
    try {
      const object = await this.#latest(key, tracked);
      if (object) await this.#runPass(key, tracked, new Pass(this.#env, tracked, object, signal));
    } finally {
      tracked.running = false;
    }
  }

  async #latest(key: string, tracked: Tracked): Promise<ManagedObject | undefined> {
    if (!tracked.distrustCache) return tracked.written ?? this.#cache.get(key);
    const object = await this.#env.host.client.get<ManagedObject>(this.#env.resource, parseKey(key));
    tracked.distrustCache = false;
    return object?.metadata.uid === tracked.uid ? object : undefined;
  }

  async #runPass(key: string, tracked: Tracked, pass: Pass): Promise<void> {
    const before = pass.stored;
    const startedAt = performance.now();
    tracked.subscriber.renew();
    let outcome: Outcome = await reconcile(pass);
    const faults = faultsOf(pass, outcome);
    try {
      // After an action the next pass follows at once, and reports what it finds.
      if (!["stale", "released", "acted"].includes(outcome.is)) await report(pass, outcome, faults);
    } catch (error) {
      if (!(error instanceof StaleObject)) throw error;
      outcome = { is: "stale" };
    } finally {
      this.#remember(key, tracked, pass.stored);
    }
    measurePass(pass, before, outcome, (performance.now() - startedAt) / 1000);
    if (this.#tracked.get(key) !== tracked) tracked.subscriber.close();
    else this.#scheduleNext(key, tracked, pass, outcome, outcome.is === "failed" || pass.problems.length > 0);
  }

  /** Every write is conditional, so the pass has seen each change up to the version that it ended on. */
  #remember(key: string, tracked: Tracked, latest: ManagedObject): void {
    const cached = this.#cache.get(key);
    tracked.handled = versionOf(latest);
    tracked.written = cached && versionOf(cached) < tracked.handled ? latest : undefined;
  }

  #scheduleNext(key: string, tracked: Tracked, pass: Pass, outcome: Outcome, faulted: boolean): void {
    this.#queue.cancel(key);
    tracked.distrustCache = outcome.is === "stale";
    if (tracked.wanted > tracked.handled) this.#queue.add(key);
    if (outcome.is === "released" || outcome.is === "paused") return;
    if (outcome.is === "acted" || outcome.is === "stale") {
      if (++tracked.streak <= MAX_STREAK) this.#queue.add(key);
      else this.#queue.addAfter(key, this.#backoff.next(key, pass.backoff));
      return;
    }
    tracked.streak = 0;
    if (!faulted) this.#backoff.reset(key);
    const delay = nextPassIn(pass, outcome, faulted ? this.#backoff.next(key, pass.backoff) : undefined);
    this.#queue.addAfter(key, delay, { priority: outcome.is === "waiting" ? "high" : "low" });
  }
}
