import { isDeepStrictEqual } from "node:util";
import { Backoff, keyOf, parseKey, WatchCache, WorkQueue } from "@hawser/kube";
import type { Wakeups } from "../cluster/index.ts";
import { sharingParts } from "../cluster/sharing.ts";
import type { Controller } from "../host/index.ts";
import { pickBy } from "../json.ts";
import type { TokenBucket } from "../token-bucket.ts";
import { faultsOf } from "./conditions.ts";
import type { Round } from "./kind.ts";
import { census, measurePass } from "./measures.ts";
import { ANNOTATIONS, isTrue, type ManagedObject } from "./object.ts";
import { isAsBefore, type Outcome, StaleObject } from "./outcome.ts";
import { type Environment, type Memory, Pass } from "./pass.ts";
import { reconcile } from "./reconcile.ts";
import { peerRecord } from "./record.ts";
import { isAnswered, seatOf } from "./rest.ts";
import { Rota } from "./rota.ts";
import { nextPassIn } from "./schedule.ts";
import { report } from "./status.ts";

const STOP_GRACE_MS = 20_000;
/** Every call in a pass has its own timeout, so a pass this long is a fault of ours. */
const STALLED_PASS_MS = 15 * 60_000;
/** Passes that may follow one another at once before we suspect a loop and back off. */
const MAX_STREAK = 10;
/** More would only hold more answers in memory at once, and lengthen each turn of the event loop for an edit. */
const MAX_POLLING_WORKERS = 16;
/** For polls while an edit is served. Enough that an edit which hangs does not stop them. */
const YIELDING_WORKERS = 4;
/** A change that wakes more objects than this, such as rotated credentials, is a reason to poll and no edit. */
const CROWD = 20;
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
  /** For the next pass alone. */
  round: Round | undefined;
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

/** After an action the next pass follows at once, and reports what it finds. */
const hasNews = (outcome: Outcome): boolean =>
  !["stale", "released", "acted", "unconfirmed"].includes(outcome.is) && !isAsBefore(outcome);

/** Decides when each object of one kind, in one scope, gets a pass. */
export class ManagedController implements Controller {
  readonly #env: Environment;
  readonly #wakeups: Wakeups;
  readonly #pacer: TokenBucket;
  readonly #cache: WatchCache<ManagedObject>;
  readonly #queue: WorkQueue;
  readonly #rota: Rota;
  readonly #backoff = new Backoff();
  readonly #tracked = new Map<string, Tracked>();
  #shared: ReturnType<Environment["objects"]["share"]> | undefined;
  #untrack: (() => void) | undefined;

  constructor(env: Environment, wakeups: Wakeups, pacer: TokenBucket) {
    const { client, log, options } = env.host;
    this.#env = env;
    this.#wakeups = wakeups;
    this.#pacer = pacer;
    this.#cache = new WatchCache<ManagedObject>(client, env.resource, {
      log,
      labelSelector: options.watchLabelSelector || undefined,
      transform: sharingParts(),
      timings: { unhealthyAfterMs: options.watchUnhealthyAfterMs },
      onChange: (previous, current) => this.#changed(previous, current),
    });
    const handler = (key: string, signal: AbortSignal): Promise<void> => this.#handle(key, signal);
    const workers = options.maxReconcileRate;
    const lowPriorityWorkers = Math.min(MAX_POLLING_WORKERS, Math.ceil(workers / 2));
    this.#queue = new WorkQueue({ workers, lowPriorityWorkers, yieldingWorkers: YIELDING_WORKERS, log, handler });
    this.#rota = new Rota({
      size: env.kind.bulk?.size ?? 1,
      onDue: (key, round) => {
        const tracked = this.#tracked.get(key);
        if (tracked) tracked.round = round;
        this.#queue.add(key, { priority: "low" });
      },
      onGiveUp: (group, why) => log.warn("Reading one by one for an hour", { kind: env.resource.kind, group, why }),
    });
  }

  start(): void {
    const { host, objects, resource } = this.#env;
    // A shard holds only part of its kind, and references and ownership must see all of it.
    if (!host.options.watchLabelSelector) this.#shared = objects.share(resource, this.#cache);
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
    if (tracked.running || version <= tracked.handled) return;
    if (previous) this.#queue.add(key);
    else this.#welcome(key, current);
  }

  /** After a restart every object is new to us, and those that wait for nothing must not hold up an edit. */
  #welcome(key: string, object: ManagedObject): void {
    const record = peerRecord(object);
    const answered = isAnswered(object, record);
    const seat = answered && seatOf(this.#env.kind, object, record);
    if (seat) this.#rota.enter(key, seat, 0);
    else this.#queue.add(key, { priority: answered ? "low" : "high" });
  }

  #wake(key: string, audience: number): void {
    if (audience <= CROWD) this.#queue.add(key);
    else if (!this.#rota.hasten(key)) this.#queue.add(key, { priority: this.#isAnswered(key) ? "low" : "high" });
  }

  #isAnswered(key: string): boolean {
    const object = this.#cache.get(key);
    return object !== undefined && isTrue(object, "Synced") && isAnswered(object, peerRecord(object));
  }

  #dropCaughtUpWrite(tracked: Tracked, cached: ManagedObject): void {
    if (tracked.written && versionOf(tracked.written) <= versionOf(cached)) tracked.written = undefined;
  }

  #track(key: string, { metadata: { uid } }: ManagedObject): Tracked {
    const tracked = this.#tracked.get(key) ?? {
      uid,
      subscriber: this.#wakeups.subscriber((audience) => this.#wake(key, audience)),
      statusWrittenAt: Date.now(),
      handled: 0n,
      wanted: 0n,
      running: false,
      distrustCache: false,
      streak: 0,
      round: undefined,
    };
    this.#tracked.set(key, tracked);
    return tracked;
  }

  #forget(key: string): void {
    this.#tracked.get(key)?.subscriber.close();
    this.#tracked.delete(key);
    this.#queue.cancel(key);
    this.#rota.leave(key);
    this.#backoff.reset(key);
  }

  async #handle(key: string, signal: AbortSignal): Promise<void> {
    await this.#pacer.take({ rank: () => Number(!this.#queue.isUrgent(key)), signal });
    const tracked = this.#tracked.get(key);
    if (!tracked) return;
    const { wanted } = tracked;
    // An edit that comes meanwhile waits for this pass to end.
    const isUrgent = (): boolean => this.#queue.isUrgent(key) || tracked.wanted > wanted;
    // A round is used once, and never across a pass, so its answer cannot be older than a write of ours.
    const round = isUrgent() ? undefined : tracked.round;
    tracked.round = undefined;
    this.#rota.leave(key);
    tracked.running = true;
    try {
      const object = await this.#latest(key, tracked);
      if (object) await this.#runPass(key, tracked, new Pass(this.#env, tracked, object, { signal, isUrgent, round }));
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
    tracked.idleInputs = undefined;
    try {
      if (hasNews(outcome)) await report(pass, outcome, faults);
      // Any write of the pass has made a new version, which is another input.
      if (outcome.is === "settled" && faults.length === 0 && pass.wakeBy === Infinity) tracked.idleInputs = pass.inputs;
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
    if (outcome.is === "unconfirmed") {
      this.#queue.add(key, { priority: "low" });
      return;
    }
    if (outcome.is === "acted" || outcome.is === "stale") {
      // Looking at what became of one edit must not keep the next from reaching AWS.
      if (++tracked.streak <= MAX_STREAK)
        this.#queue.add(key, { priority: outcome.is === "acted" ? "medium" : "high" });
      else this.#queue.addAfter(key, this.#backoff.next(key, pass.backoff));
      return;
    }
    tracked.streak = 0;
    if (!faulted) this.#backoff.reset(key);
    const delay = nextPassIn(pass, outcome, faulted ? this.#backoff.next(key, pass.backoff) : undefined);
    // A failed read keeps its seat, so that an outage is not met with one retry for each object.
    const routine = outcome.is === "settled" || (outcome.is === "failed" && !pass.observed && !pass.absent);
    const seat = routine && !pass.isDeleting && seatOf(this.#env.kind, pass.stored, pass.record);
    if (seat) this.#rota.enter(key, seat, delay);
    // Nobody waits on us while AWS runs a backup, or while a write's turn is far off.
    else
      this.#queue.addAfter(key, delay, { priority: outcome.is === "waiting" && outcome.operation ? "medium" : "low" });
  }
}
