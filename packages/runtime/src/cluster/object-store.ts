import type { KubeObject, ObjectKey, ObjectMeta, Resource, WatchCache } from "@hawser/kube";
import { type Host, joinProblems } from "../host/host.ts";
import type { Indexer } from "./indexes.ts";
import type { ObjectType } from "./kind-errors.ts";
import { KindReader, type ReaderTimings } from "./kind-reader.ts";
import type { ObjectQuery } from "./selectors.ts";
import type { Subscriber, Wakeups } from "./wakeups.ts";

export interface SharedCache {
  /** To be called from the cache's `onChange`. */
  changed(previous: KubeObject | undefined, current: KubeObject | undefined): void;
  close(): void;
}

const DEFAULT_TIMINGS: ReaderTimings = { missingKindMs: 5000, refusedWatchMs: 30_000 };

/**
 * The objects that managed resources refer to. A kind whose cache is shared comes whole, and any other as a
 * projection. Answers are shared: do not change them. Reading a kind that is not served throws `MissingKindError`.
 */
export class ObjectStore {
  readonly #host: Host;
  readonly #wakeups: Wakeups;
  readonly #timings: ReaderTimings;
  readonly #readers = new Map<string, KindReader>();
  #stopped = false;

  constructor(host: Host, wakeups: Wakeups, timings: Partial<ReaderTimings> = {}) {
    this.#host = host;
    this.#wakeups = wakeups;
    this.#timings = { ...DEFAULT_TIMINGS, ...timings };
  }

  get<T extends KubeObject>(type: ObjectType, key: ObjectKey, subscriber?: Subscriber): Promise<T | undefined> {
    return this.#readerOf(type).get(key, subscriber) as Promise<T | undefined>;
  }

  /** Sorted by namespace and name. */
  list<T extends KubeObject>(type: ObjectType, query: ObjectQuery, subscriber?: Subscriber): Promise<T[]> {
    return this.#readerOf(type).list(query, subscriber) as Promise<T[]>;
  }

  /** The objects that `index` gives one of these keys, in a time that does not grow with the kind. */
  lookUp<T extends KubeObject>(type: ObjectType, index: Indexer<T>, keys: string | string[]): Promise<T[]> {
    return this.#readerOf(type).lookUp(index as Indexer, [keys].flat()) as Promise<T[]>;
  }

  /**
   * As `lookUp`, but with no stale answer: it shows every write before `written`, an object of this type. Without
   * that it shows every write before this call, and costs a share in a listing of the kind.
   */
  lookUpCurrent<T extends KubeObject>(
    type: ObjectType,
    index: Indexer<T>,
    keys: string[],
    written?: ObjectMeta,
  ): Promise<T[]> {
    return this.#readerOf(type).lookUpCurrent(index as Indexer, keys, written) as Promise<T[]>;
  }

  /** Lets a controller's own cache answer for its kind, so that the kind is not held twice. */
  share<T extends KubeObject>(resource: Resource, cache: WatchCache<T>): SharedCache {
    const reader = this.#readerOf(resource);
    return {
      changed: (previous, current) => reader.changed(previous, current),
      close: reader.share(resource, cache),
    };
  }

  health(): string | undefined {
    return joinProblems([...this.#readers.values()].map((reader) => reader.health()));
  }

  stop(): void {
    this.#stopped = true;
    for (const reader of this.#readers.values()) reader.stop();
  }

  #readerOf(type: ObjectType): KindReader {
    const id = `${type.kind}.${type.group}`;
    const reader = this.#readers.get(id) ?? new KindReader(this.#host, this.#wakeups, type, this.#timings);
    this.#readers.set(id, reader);
    // A handler that outlives the store must not start a watch that nobody would end.
    if (this.#stopped) reader.stop();
    return reader;
  }
}
