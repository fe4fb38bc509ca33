import { isDeepStrictEqual } from "node:util";
import { Backoff, type BackoffLimits, keyOf, parseKey, type QueueObserver, WatchCache, WorkQueue } from "@hawser/kube";
import type { ObjectStore, SharedCache, Wakeups } from "../../cluster/index.ts";
import { interning } from "../../cluster/interning.ts";
import { type Controller, type Host, queueStateOf } from "../../host/index.ts";
import { pickBy } from "../../json.ts";
import type { TokenBucket } from "../../token-bucket.ts";
import { DEFAULT_BACKOFF } from "../inputs/provider-config.ts";
import { soundUsages, USAGE_RELEASED } from "../inputs/usage.ts";
import type { PollBatch } from "../kind.ts";
import { ANNOTATIONS, annotation, isTrue, type ManagedObject } from "../object.ts";
import { type UncopiedRecord, uncopiedRecordOf } from "../ownership/lost-record.ts";
import { peerRecord } from "../ownership/record.ts";
import { Draft } from "../reconcile/draft.ts";
import { isAsBefore, type Outcome, type Result, StaleObject } from "../reconcile/outcome.ts";
import { type Environment, type Memory, type Pass, Redactor } from "../reconcile/pass.ts";
import { reconcile } from "../reconcile/reconcile.ts";
import { faultsOf } from "../status/conditions.ts";
import { report } from "../status/status.ts";
import { Census } from "./census.ts";
import { batchKeyOf, isIdle } from "./idle.ts";
import { type Measured, measurePass } from "./measures.ts";
import { PollBatcher } from "./poll-batcher.ts";
import { nextPassIn } from "./schedule.ts";
import { UsageSweeper } from "./usage-sweeper.ts";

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
/** From this many objects, one listing of all usages costs less than a read for each. */
const WORTH_LISTING_USAGES = 500;
const BOOKKEEPING = new Set<string>([
  ANNOTATIONS.createPending,
  ANNOTATIONS.createSucceeded,
  ANNOTATIONS.createFailed,
  ANNOTATIONS.record,
]);

interface Tracked extends Memory, Measured {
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
  /** The record annotation of the newest version that had one. */
  lastRecord: UncopiedRecord | undefined;
  /** For the next pass alone. */
  batch: PollBatch | undefined;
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

/** The status repeats the record, and the cache need not hold it twice. */
function sharingRecord(object: ManagedObject): ManagedObject {
  const record = annotation(object, ANNOTATIONS.record);
  if (object.status && record !== undefined && object.status.record === record) object.status.record = record;
  return object;
}

/** What the controllers of one process share. */
export interface Shared {
  host: Host;
  objects: ObjectStore;
  wakeups: Wakeups;
  pacer: TokenBucket;
}

/** Decides when each object of one kind, in one scope, gets a pass. */
export class ManagedController implements Controller {
  readonly #env: Environment;
  readonly #process: Shared;
  readonly #cache: WatchCache<ManagedObject>;
  readonly #queue: WorkQueue;
  readonly #batcher: PollBatcher;
  readonly #sweeper: UsageSweeper;
  readonly #observer: QueueObserver;
  readonly #census = new Census();
  readonly #backoff = new Backoff();
  readonly #tracked = new Map<string, Tracked>();
  readonly #stopped = new AbortController();
  #shared: SharedCache | undefined;
  #untrack: (() => void) | undefined;

  constructor(env: Environment, shared: Shared) {
    const { client, log, metrics, options } = shared.host;
    const intern = interning<ManagedObject>();
    this.#env = env;
    this.#process = shared;
    this.#sweeper = new UsageSweeper(env);
    this.#cache = new WatchCache<ManagedObject>(client, env.resource, {
      log,
      labelSelector: options.watchLabelSelector || undefined,
      fromCache: true,
      transform: (object) => intern(sharingRecord(object)),
      timings: { unhealthyAfterMs: options.watchUnhealthyAfterMs },
      onChange: (previous, current) => this.#changed(previous, current),
    });
    const handler = (key: string, signal: AbortSignal): Promise<void> => this.#handle(key, signal);
    const workers = options.maxReconcileRate;
    const lowPriorityWorkers = Math.min(MAX_POLLING_WORKERS, Math.ceil(workers / 2));
    this.#observer = metrics.queueObserver(env.resource);
    const limits = { workers, lowPriorityWorkers, yieldingWorkers: YIELDING_WORKERS };
    this.#queue = new WorkQueue({ ...limits, log, handler, observer: this.#observer });
    this.#batcher = new PollBatcher({
      size: env.kind.bulk?.size ?? 1,
      onDue: (key, batch) => {
        const tracked = this.#tracked.get(key);
        if (tracked) tracked.batch = batch;
        this.#queue.add(key, { priority: "low" });
      },
      onGiveUp: (group, why) => log.warn("Reading one by one for an hour", { kind: env.resource.kind, group, why }),
    });
  }

  start(): void {
    const { host, objects } = this.#process;
    const { resource } = this.#env;
    // A shard holds only part of its kind, and references and ownership must see all of it.
    if (!host.options.watchLabelSelector) this.#shared = objects.share(resource, this.#cache);
    let listed = false;
    this.#untrack = host.metrics.track(resource, () => ({
      // Zeros before the first list would say that all is well.
      ...(listed && this.#census.read(this.#cache.size)),
      ...queueStateOf(this.#queue, host.options.maxReconcileRate),
    }));
    this.#cache.start();
    void this.#cache.synced.then(() => {
      listed = true;
      this.#queue.start();
      if (this.#cache.size >= WORTH_LISTING_USAGES) void this.#learnUsages();
    });
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    // A create in flight gets the time to save its id.
    await this.#queue.stop(STOP_GRACE_MS);
    await this.#sweeper.stop();
    this.#cache.stop();
    this.#shared?.close();
    this.#untrack?.();
    for (const key of this.#tracked.keys()) this.#forget(key);
  }

  health(): string | undefined {
    const stalled = this.#queue.longestRunningMs > STALLED_PASS_MS;
    return stalled ? `a pass over a ${this.#env.resource.kind} has not ended` : this.#cache.health();
  }

  /** Spares the first sweep a request for each object. One that it misses, or is too late for, asks for itself. */
  async #learnUsages(): Promise<void> {
    const { client, log } = this.#process.host;
    try {
      for await (const page of soundUsages(this.#env, client, this.#stopped.signal)) {
        for (const { owner, usage } of page) {
          const tracked = this.#tracked.get(keyOf(owner));
          if (tracked && tracked.uid === owner.uid) tracked.usage ??= usage;
        }
      }
    } catch (error) {
      log.debug("Cannot list the usages", { kind: this.#env.resource.kind, error });
    }
  }

  #changed(previous: ManagedObject | undefined, current: ManagedObject | undefined): void {
    this.#shared?.changed(previous, current);
    if (!current) {
      if (!previous) return;
      const key = keyOf(previous.metadata);
      if (this.#tracked.get(key)?.usage !== USAGE_RELEASED) this.#sweeper.add(previous.metadata);
      this.#census.note(key, undefined);
      this.#forget(key);
      return;
    }
    const key = keyOf(current.metadata);
    this.#census.note(key, current);
    const tracked = this.#track(key, current);
    const version = versionOf(current);
    if (version >= tracked.handled) tracked.lastRecord = uncopiedRecordOf(current, tracked.lastRecord);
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
    const idle = isIdle(object, record);
    const batchKey = idle && batchKeyOf(this.#env.kind, object, record);
    if (batchKey) this.#batcher.add(key, batchKey, 0);
    else this.#queue.add(key, { priority: idle ? "low" : "high" });
  }

  #wake(key: string, audience: number): void {
    if (audience <= CROWD) this.#queue.add(key);
    else if (!this.#batcher.expedite(key)) this.#queue.add(key, { priority: this.#isIdle(key) ? "low" : "high" });
  }

  #isIdle(key: string): boolean {
    const object = this.#cache.get(key);
    return object !== undefined && isTrue(object, "Synced") && isIdle(object, peerRecord(object));
  }

  #dropCaughtUpWrite(tracked: Tracked, cached: ManagedObject): void {
    if (tracked.written && versionOf(tracked.written) <= versionOf(cached)) tracked.written = undefined;
  }

  #track(key: string, { metadata: { uid } }: ManagedObject): Tracked {
    const tracked = this.#tracked.get(key) ?? {
      uid,
      subscriber: this.#process.wakeups.subscriber((audience) => this.#wake(key, audience)),
      statusWrittenAt: this.#env.clock.now(),
      handled: 0n,
      wanted: 0n,
      running: false,
      distrustCache: false,
      streak: 0,
      lastRecord: undefined,
      batch: undefined,
    };
    this.#tracked.set(key, tracked);
    return tracked;
  }

  #forget(key: string): void {
    this.#tracked.get(key)?.subscriber.close();
    this.#tracked.delete(key);
    this.#queue.cancel(key);
    this.#batcher.remove(key);
    this.#backoff.reset(key);
  }

  async #handle(key: string, signal: AbortSignal): Promise<void> {
    await this.#process.pacer.take({ rank: () => Number(!this.#queue.isUrgent(key)), signal });
    const tracked = this.#tracked.get(key);
    if (!tracked) return;
    const { wanted } = tracked;
    // An edit that comes meanwhile waits for this pass to end.
    const isUrgent = (): boolean => this.#queue.isUrgent(key) || tracked.wanted > wanted;
    // A batch is used once, and never across a pass, so its answer cannot be older than a write of ours.
    const batch = isUrgent() ? undefined : tracked.batch;
    tracked.batch = undefined;
    this.#batcher.remove(key);
    tracked.running = true;
    try {
      const object = await this.#latest(key, tracked);
      if (!object) return;
      const [env, trigger] = [this.#env, { signal, isUrgent, batch }];
      const draft = new Draft(env, object, tracked.lastRecord);
      const [redactor, startedAt] = [new Redactor(), env.clock.now()];
      await this.#runPass(key, tracked, { env, memory: tracked, trigger, draft, redactor, startedAt });
    } finally {
      tracked.running = false;
    }
  }

  async #latest(key: string, tracked: Tracked): Promise<ManagedObject | undefined> {
    if (!tracked.distrustCache) return tracked.written ?? this.#cache.get(key);
    const object = await this.#env.client.get<ManagedObject>(this.#env.resource, parseKey(key));
    tracked.distrustCache = false;
    return object?.metadata.uid === tracked.uid ? object : undefined;
  }

  async #runPass(key: string, tracked: Tracked, pass: Pass): Promise<void> {
    const before = pass.draft.stored;
    const startedAt = performance.now();
    tracked.subscriber.renew();
    let result = await reconcile(pass);
    const { outcome, wakeBy = Infinity } = result;
    const faults = faultsOf(pass, result);
    tracked.idleInputs = undefined;
    try {
      if (hasNews(outcome)) await report(pass, result, faults);
      // Any write of the pass has made a new version, which is another input.
      if (outcome.is === "settled" && faults.length === 0 && wakeBy === Infinity) tracked.idleInputs = result.inputs;
    } catch (error) {
      if (!(error instanceof StaleObject)) throw error;
      result = { ...result, outcome: { is: "stale" } };
    } finally {
      this.#remember(key, tracked, pass.draft.stored);
    }
    const seconds = (performance.now() - startedAt) / 1000;
    measurePass(this.#process.host.metrics, pass, result, { before, seconds, measured: tracked });
    if (this.#tracked.get(key) !== tracked) tracked.subscriber.close();
    else this.#scheduleNext(key, tracked, pass, result);
  }

  /** Every write is conditional, so the pass has seen each change up to the version that it ended on. */
  #remember(key: string, tracked: Tracked, latest: ManagedObject): void {
    const cached = this.#cache.get(key);
    tracked.handled = versionOf(latest);
    tracked.written = cached && versionOf(cached) < tracked.handled ? latest : undefined;
    if (tracked.written) tracked.lastRecord = uncopiedRecordOf(latest, tracked.lastRecord);
  }

  #retryDelay(key: string, limits: BackoffLimits): number {
    this.#observer.retried();
    return this.#backoff.next(key, limits);
  }

  #scheduleNext(key: string, tracked: Tracked, pass: Pass, result: Result): void {
    const { outcome, problems = [], backoff = DEFAULT_BACKOFF } = result;
    const faulted = outcome.is === "failed" || problems.length > 0;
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
      else this.#queue.addAfter(key, this.#retryDelay(key, backoff));
      return;
    }
    tracked.streak = 0;
    if (!faulted) this.#backoff.reset(key);
    const delay = nextPassIn(pass, result, faulted ? this.#retryDelay(key, backoff) : undefined);
    // A read that failed is retried in a batch too, so that an outage does not cost one call for each object.
    const routine = outcome.is === "settled" || (outcome.is === "failed" && !result.observed && !result.lacking);
    const batchKey =
      routine && !pass.draft.isDeleting && batchKeyOf(this.#env.kind, pass.draft.stored, pass.draft.record);
    if (batchKey) this.#batcher.add(key, batchKey, delay);
    // Nobody waits on us while AWS runs a backup, or while a write's turn is far off.
    else
      this.#queue.addAfter(key, delay, { priority: outcome.is === "waiting" && outcome.operation ? "medium" : "low" });
  }
}
