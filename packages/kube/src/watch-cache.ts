import { backoffDelay, type BackoffLimits } from "./backoff.ts";
import type { KubeClient, ListOptions } from "./client.ts";
import { KubeError, messageOf } from "./errors.ts";
import { healthLine, liesWithProcess } from "./health.ts";
import { keyOf, qualifiedName } from "./resources.ts";
import { sleep } from "./timing.ts";
import type { KubeObject, Logger, Resource } from "./types.ts";

export interface WatchTimings {
  /** The server ends each watch after between one and two times this. */
  watchSeconds: number;
  /** In place of `watchSeconds` while the server sends bookmarks, whose absence then shows a hang. 0 means never. */
  longWatchSeconds: number;
  /** How long a long watch may be silent. A server that sends bookmarks sends one a minute. */
  bookmarkGapMs: number;
  /** A watch still silent this long after it should have ended is hung. */
  stallGraceMs: number;
  /** A watch that ends sooner than this, having said nothing, failed. */
  shortWatchMs: number;
  retry: BackoffLimits;
  unhealthyAfterMs: number;
}

/** Is shown a collection that is too large, or too private, to hold. */
export interface WatchSink<T> {
  /** A list of the collection as it was at `resourceVersion` has begun to arrive. One that fails never ends. */
  listing(resourceVersion: string): WatchListing<T>;
  event(object: T, deleted: boolean): void;
}

export interface WatchListing<T> {
  add(object: T): void;
  end(): void;
}

export interface WatchCacheOptions<T> extends Omit<ListOptions, "signal"> {
  log: Logger;
  /** Shrinks an object before it is held. Keep its uid and resourceVersion: a relist compares them. */
  transform?: (object: T) => T;
  /** An object replaced by a namesake arrives as a deletion and then an addition. */
  onChange?: (previous: T | undefined, current: T | undefined) => void;
  /** Told of each failed list or watch before it is retried. May call `stop`. */
  onError?: (error: Error) => void;
  /** Takes every object in place of the cache, which then holds nothing and never calls `onChange`. */
  sink?: WatchSink<T>;
  timings?: Partial<WatchTimings>;
}

const DEFAULT_UNHEALTHY_AFTER_MS = 120_000;
const SERVER_CHECK_MS = 5000;

/** Without bookmarks a hung watch shows only by failing to end, so it must be short beside the time that health allows. */
function defaultTimings(unhealthyAfterMs = DEFAULT_UNHEALTHY_AFTER_MS): WatchTimings {
  const quarterMs = Math.max(1000, unhealthyAfterMs / 4);
  return {
    watchSeconds: Math.min(30, quarterMs / 1000),
    longWatchSeconds: unhealthyAfterMs >= DEFAULT_UNHEALTHY_AFTER_MS ? 300 : 0,
    bookmarkGapMs: 75_000,
    stallGraceMs: Math.min(10_000, quarterMs),
    shortWatchMs: 1000,
    retry: { baseMs: 250, maxMs: 10_000 },
    unhealthyAfterMs,
  };
}

/** A copy of a collection, kept current through any failure of the server or the network. */
export class WatchCache<T extends KubeObject = KubeObject> {
  /** Resolves once the first list is whole. It never rejects, and stays pending if stopped before then. */
  readonly synced: Promise<void>;

  readonly #client: KubeClient;
  readonly #resource: Resource;
  readonly #options: WatchCacheOptions<T>;
  readonly #timings: WatchTimings;
  #objects = new Map<string, T>();
  #resolveSynced: (() => void) | undefined;
  #hasSynced = false;
  #running: AbortController | undefined;
  /** Where the next watch resumes. Undefined when only a list will do. */
  #resourceVersion: string | undefined;
  #failures = 0;
  #failingSince: number | undefined;
  #lastError: Error | undefined;
  #restartMayHelp = false;
  /** Whether the last watch brought a bookmark. */
  #bookmarked = false;

  constructor(client: KubeClient, resource: Resource, options: WatchCacheOptions<T>) {
    this.#client = client;
    this.#resource = resource;
    this.#options = options;
    this.#timings = { ...defaultTimings(options.timings?.unhealthyAfterMs), ...options.timings };
    this.synced = new Promise((resolve) => (this.#resolveSynced = resolve));
  }

  get hasSynced(): boolean {
    return this.#hasSynced;
  }

  get size(): number {
    return this.#objects.size;
  }

  /** The latest failure, until a list or watch works again. */
  get lastError(): Error | undefined {
    return this.#lastError;
  }

  get(key: string): T | undefined {
    return this.#objects.get(key);
  }

  values(): IterableIterator<T> {
    return this.#objects.values();
  }

  /** Why the cache cannot be trusted, once nothing has worked for `unhealthyAfterMs`. */
  health(): string | undefined {
    const failingMs = this.#overdueMs();
    if (this.#running === undefined || failingMs === undefined) return undefined;
    const why = this.#lastError?.message ?? "the first list has not finished";
    const problem = `no working list or watch of ${qualifiedName(this.#resource)} for ${Math.round(failingMs / 1000)}s`;
    return healthLine(`${problem}: ${why}`, { restartMayHelp: this.#restartMayHelp });
  }

  start(): void {
    if (this.#running !== undefined) return;
    this.#running = new AbortController();
    this.#failingSince = performance.now();
    void this.#run(this.#running.signal);
  }

  /** No `onChange` follows. What is held stays readable. */
  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  async #run(signal: AbortSignal): Promise<void> {
    const stopped = (): boolean => signal.aborted;
    while (!stopped()) {
      try {
        this.#resourceVersion ??= await this.#list(signal);
        await this.#watch(this.#resourceVersion, signal);
      } catch (error) {
        if (stopped()) return;
        const wasWatching = this.#resourceVersion !== undefined;
        this.#failed(error instanceof Error ? error : new Error(String(error)));
        this.#restartMayHelp = liesWithProcess(error) || (wasWatching && (await this.#isOnlyDeadWatch(error, signal)));
        const asked = (error instanceof KubeError && error.retryAfterMs) || 0;
        await sleep(asked + backoffDelay(this.#failures++, this.#timings.retry), signal);
      }
    }
  }

  /** How long nothing has worked, once that is too long. */
  #overdueMs(): number | undefined {
    const failingMs = this.#failingSince === undefined ? -1 : performance.now() - this.#failingSince;
    return failingMs >= this.#timings.unhealthyAfterMs ? failingMs : undefined;
  }

  /**
   * A watch that stays unanswered while the server answers other requests. A new process would meet an outage, a
   * refusal or a failing list just as this one does.
   */
  async #isOnlyDeadWatch(error: unknown, signal: AbortSignal): Promise<boolean> {
    if (!(error instanceof KubeError) || error.status !== 0 || this.#overdueMs() === undefined) return false;
    const { group, kind, version } = this.#resource;
    return this.#client.discover(group, kind, version, { signal, timeoutMs: SERVER_CHECK_MS }).then(
      () => true,
      () => false,
    );
  }

  async #list(signal: AbortSignal): Promise<string> {
    const listed = new Map<string, T>();
    let resourceVersion = "";
    let listing: WatchListing<T> | undefined;
    // Only at first: a later list must not go back behind what we hold, and one that failed may be too long for one answer.
    const fromCache = this.#options.fromCache && !this.#options.sink && !this.#hasSynced && this.#failures === 0;
    for await (const page of this.#client.pages<T>(this.#resource, { ...this.#options, fromCache, signal })) {
      // A page is progress, unless an earlier list got this far too and then failed.
      if (this.#lastError === undefined) this.#failingSince = performance.now();
      this.#restartMayHelp = false;
      resourceVersion = page.resourceVersion;
      listing ??= this.#options.sink?.listing(resourceVersion);
      for (const object of page.items) {
        if (listing !== undefined) {
          listing.add(object);
          continue;
        }
        const key = keyOf(object.metadata);
        const held = this.#objects.get(key);
        // Reusing what has not changed keeps a relist from doubling the heap.
        listed.set(key, held !== undefined && isSameRevision(held, object) ? held : this.#shrink(object));
      }
    }
    signal.throwIfAborted();
    listing?.end();

    const previous = this.#objects;
    this.#objects = listed;
    this.#hasSynced = true;
    this.#resolveSynced?.();
    this.#working();
    for (const [key, object] of previous) if (!listed.has(key)) this.#emit(object, undefined);
    for (const [key, object] of listed) this.#emit(previous.get(key), object);
    return resourceVersion;
  }

  async #watch(from: string, signal: AbortSignal): Promise<void> {
    const { watchSeconds, longWatchSeconds, bookmarkGapMs, stallGraceMs, shortWatchMs, retry } = this.#timings;
    const isLong = this.#bookmarked && longWatchSeconds > 0;
    const timeoutSeconds = Math.max(1, Math.floor((isLong ? longWatchSeconds : watchSeconds) * (1 + Math.random())));
    this.#bookmarked = false;
    const startedAt = performance.now();
    let proving: NodeJS.Timeout | undefined;
    const proven = (): void => {
      this.#working();
      this.#failures = 0;
    };
    const events = this.#client.watch<T>(this.#resource, {
      ...this.#options,
      signal,
      resourceVersion: from,
      timeoutSeconds,
      stallMs: isLong ? bookmarkGapMs : timeoutSeconds * 1000 + stallGraceMs,
      onOpen: () => {
        // A quiet watch proves itself by staying open, unless the last one stayed open because it was hung.
        if (!isTimeout(this.#lastError)) proving = setTimeout(proven, shortWatchMs);
      },
    });
    try {
      for await (const { type, object } of events) {
        signal.throwIfAborted();
        this.#resourceVersion = object.metadata.resourceVersion;
        if (this.#resourceVersion !== from) proven();
        if (type === "BOOKMARK") this.#bookmarked = true;
        else this.#store(object, type === "DELETED");
      }
    } catch (error) {
      if (!isLong || !isTimeout(error)) throw error;
      // A server with nothing new may send no bookmark. A short watch tells that from a hang.
      this.#bookmarked = false;
      return;
    } finally {
      clearTimeout(proving);
    }

    if (performance.now() - startedAt >= shortWatchMs) proven();
    else if (this.#resourceVersion !== from) await sleep(retry.baseMs, signal);
    else throw new KubeError(0, "WatchClosed", `watch ${qualifiedName(this.#resource)}: closed at once`);
  }

  #store(object: T, deleted: boolean): void {
    if (this.#options.sink !== undefined) {
      this.#options.sink.event(object, deleted);
      return;
    }
    const key = keyOf(object.metadata);
    const previous = this.#objects.get(key);
    const current = deleted ? undefined : this.#shrink(object);
    if (current === undefined) this.#objects.delete(key);
    else this.#objects.set(key, current);
    this.#emit(previous, current);
  }

  #shrink(object: T): T {
    // Rebuilt, since `delete` would leave V8 holding the metadata as a larger dictionary.
    const { managedFields, ...metadata } = object.metadata;
    object.metadata = metadata;
    try {
      return this.#options.transform?.(object) ?? object;
    } catch (error) {
      this.#logFault("transform", error, object);
      return object;
    }
  }

  #emit(previous: T | undefined, current: T | undefined): void {
    if (previous === current || this.#running === undefined) return;
    if (previous !== undefined && current !== undefined && previous.metadata.uid !== current.metadata.uid) {
      this.#emit(previous, undefined);
      this.#emit(undefined, current);
      return;
    }
    try {
      this.#options.onChange?.(previous, current);
    } catch (error) {
      this.#logFault("onChange", error, current ?? previous);
    }
  }

  #working(): void {
    this.#failingSince = undefined;
    this.#lastError = undefined;
    this.#restartMayHelp = false;
  }

  #failed(error: Error): void {
    this.#lastError = error;
    this.#failingSince ??= performance.now();
    if (cannotResume(error)) this.#resourceVersion = undefined;
    try {
      this.#options.onError?.(error);
    } catch (fault) {
      this.#logFault("onError", fault);
    }
    if (this.#running === undefined) return;
    // One broken watch is routine: servers restart and history expires.
    const level = this.#failures === 0 && this.#hasSynced ? "debug" : "warn";
    this.#options.log[level]("Cannot list or watch; will try again", { error: error.message });
  }

  #logFault(callback: string, error: unknown, object?: T): void {
    this.#options.log.error(`A watch's ${callback} threw`, {
      resource: qualifiedName(this.#resource),
      key: object && keyOf(object.metadata),
      error: messageOf(error),
    });
  }
}

function isTimeout(error: unknown): boolean {
  return error instanceof KubeError && error.reason === "Timeout";
}

function isSameRevision({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean {
  return a.uid === b.uid && a.resourceVersion === b.resourceVersion;
}

/** Our place in history has expired (410), is ahead of a restored server (504), went with its type, or is unreadable. */
function cannotResume(error: Error): boolean {
  if (!(error instanceof KubeError)) return true;
  return [400, 404, 410, 504].includes(error.status) || error.reason === "InvalidResponse";
}
