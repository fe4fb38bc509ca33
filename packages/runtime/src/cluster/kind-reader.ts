import {
  isForbidden,
  isUnserved,
  keyOf,
  type KubeObject,
  type ObjectKey,
  type ObjectMeta,
  type Resource,
  type WatchCache,
} from "@hawser/kube";
import type { Host } from "../host/index.ts";
import { type Indexer, Indexes } from "./indexes.ts";
import { KindDiscovery } from "./kind-discovery.ts";
import { MissingKindError, missingPermission, type ObjectType } from "./kind-errors.ts";
import { labelTerms, matches, type ObjectQuery, Selectors } from "./selectors.ts";
import { ProjectedWatch } from "./projected-watch.ts";
import { isConfigKind, mattersToReaders, projectionOf } from "./projection.ts";
import { SharedListing } from "./shared-listing.ts";
import type { Subscriber, Wakeups } from "./wakeups.ts";

type ReadableCache = Pick<WatchCache, "get" | "values" | "hasSynced" | "synced">;

/** How long a cache gets to show our own write, before the API server is asked instead. */
const CATCH_UP_MS = 500;

export interface ReaderTimings {
  /** How long a kind that is not served is believed to stay so. */
  missingKindMs: number;
  /** How long a watch that was refused is left alone. */
  refusedWatchMs: number;
}

/** Reads one kind from the best source there is: a controller's cache, a cache of projections, or the API server. */
export class KindReader {
  readonly #host: Host;
  readonly #wakeups: Wakeups;
  readonly #type: ObjectType;
  /** For readers whom no cache could answer. They are woken when a better answer can be had. */
  readonly #topic: string;
  readonly #selectors: Selectors;
  readonly #discovery: KindDiscovery;
  readonly #projected: ProjectedWatch;
  #shared: { resource: Resource; cache: ReadableCache } | undefined;
  #indexes: Indexes | undefined;
  #listing: SharedListing | undefined;
  readonly #awaitingChange = new Set<() => void>();
  #stopped = false;

  constructor(host: Host, wakeups: Wakeups, { group, kind }: ObjectType, timings: ReaderTimings) {
    this.#host = host;
    this.#wakeups = wakeups;
    this.#type = { group, kind };
    this.#topic = `${kind}.${group}`;
    this.#selectors = new Selectors(wakeups, this.#topic);
    this.#discovery = new KindDiscovery(host.client, this.#type, {
      recheckMs: timings.missingKindMs,
      isAwaited: () => wakeups.countSubscribers(this.#topic) > 0,
      onAppeared: () => wakeups.notify(this.#topic),
    });
    this.#projected = new ProjectedWatch(host, {
      retryMs: timings.refusedWatchMs,
      onChange: (previous, current) => this.changed(previous, current),
      onSynced: () => wakeups.notify(this.#topic),
      onUnserved: () => this.#discovery.markMissing(),
    });
  }

  async get(asked: ObjectKey, subscriber: Subscriber | undefined): Promise<KubeObject | undefined> {
    const resource = await this.#prepare(subscriber);
    const key = resource.namespaced ? asked : { name: asked.name };
    subscriber?.watch(this.#topicOf(key));
    const cache = this.#cache();
    const held = cache?.get(keyOf(key));
    // A config is often applied together with its users, and they should not report it missing.
    if (held !== undefined || (cache !== undefined && !isConfigKind(resource.kind))) return held;

    const found = await this.#directly("get", resource, subscriber, () => this.#host.client.get(resource, key));
    return found && this.#asCached(found);
  }

  async list(asked: ObjectQuery, subscriber: Subscriber | undefined): Promise<KubeObject[]> {
    const resource = await this.#prepare(subscriber);
    const query = { namespace: resource.namespaced ? asked.namespace : undefined, labels: asked.labels };
    if (subscriber !== undefined) this.#selectors.subscribe(query, subscriber);
    const candidates =
      this.#cache()?.values() ??
      (await this.#directly("list", resource, subscriber, () => this.#listFromServer(resource, query)));
    const found: KubeObject[] = [];
    for (const object of candidates) if (matches(object, query)) found.push(object);
    return found.sort(byNamespaceAndName);
  }

  async lookUp(indexer: Indexer, keys: string[]): Promise<KubeObject[]> {
    await this.#prepare(undefined);
    const cache = this.#cache();
    if (cache === undefined) return this.#lookUpOnServer(indexer, keys);
    if (this.#indexes?.cache !== cache) this.#indexes = new Indexes(cache);
    return this.#indexes.lookUp(indexer, keys).sort(byNamespaceAndName);
  }

  /** A watch keeps the order of writes, so a cache that has `written` has all that came before it. */
  async lookUpCurrent(indexer: Indexer, keys: string[], written: ObjectMeta | undefined): Promise<KubeObject[]> {
    await this.#prepare(undefined);
    const isCurrent = written !== undefined && (await this.#catchesUpWith(written));
    return isCurrent ? this.lookUp(indexer, keys) : this.#lookUpOnServer(indexer, keys);
  }

  /** Returns the function that withdraws the cache. */
  share(resource: Resource, cache: ReadableCache): () => void {
    const shared = { resource, cache };
    this.#shared = shared;
    void cache.synced.then(() => {
      if (this.#shared !== shared) return;
      this.#projected.drop();
      this.#wakeups.notify(this.#topic);
    });
    return () => {
      if (this.#shared === shared) this.#shared = undefined;
    };
  }

  changed(previous: KubeObject | undefined, current: KubeObject | undefined): void {
    // A change that another cache reports, or one that is not trusted just now, must not leave a wrong index behind.
    if (this.#indexes?.cache !== this.#cache()) this.#indexes = undefined;
    this.#indexes?.changed(previous, current);
    for (const check of this.#awaitingChange) check();
    const object = current ?? previous;
    if (object === undefined || !mattersToReaders(previous, current)) return;
    this.#wakeups.notify(this.#topicOf(object.metadata));
    this.#selectors.notify([previous, current].filter((version) => version !== undefined));
  }

  /** Another provider's kind can be unreadable for reasons that no restart of ours would mend. */
  health(): string | undefined {
    return isConfigKind(this.#type.kind) ? this.#projected.health() : undefined;
  }

  stop(): void {
    this.#stopped = true;
    this.#discovery.stop();
    this.#projected.drop();
  }

  async #prepare(subscriber: Subscriber | undefined): Promise<Resource> {
    const discovered = this.#shared === undefined ? await this.#discovery.find() : undefined;
    if (this.#shared !== undefined) return this.#shared.resource;
    if (discovered === undefined) throw this.#missing(subscriber);
    if (!this.#stopped) await this.#projected.ensureStarted(discovered);
    return discovered;
  }

  #cache(): ReadableCache | undefined {
    return this.#shared?.cache.hasSynced ? this.#shared.cache : this.#projected.cache;
  }

  async #directly<T>(
    verb: "get" | "list",
    resource: Resource,
    subscriber: Subscriber | undefined,
    read: () => Promise<T>,
  ): Promise<T> {
    // A cache that starts later cannot report the deletion of an object that it never held.
    subscriber?.watch(this.#topic);
    try {
      return await read();
    } catch (error) {
      if (isUnserved(error)) throw this.#missing(subscriber);
      throw isForbidden(error) ? missingPermission(verb, resource, error) : error;
    }
  }

  async #lookUpOnServer(indexer: Indexer, keys: string[]): Promise<KubeObject[]> {
    const resource = await this.#prepare(undefined);
    this.#listing ??= new SharedListing(() => this.#pagesFromServer(resource, {}));
    const found = this.#listing.lookUp(indexer, keys);
    return (await this.#directly("list", resource, undefined, () => found)).sort(byNamespaceAndName);
  }

  #catchesUpWith(written: ObjectMeta): boolean | Promise<boolean> {
    const hasIt = (): boolean =>
      Number(this.#cache()?.get(keyOf(written))?.metadata.resourceVersion) >= Number(written.resourceVersion);
    if (hasIt() || this.#cache() === undefined) return hasIt();
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#awaitingChange.delete(check);
        resolve(hasIt());
      };
      const check = (): void => {
        if (hasIt()) end();
      };
      const timer = setTimeout(end, CATCH_UP_MS);
      this.#awaitingChange.add(check);
    });
  }

  async #listFromServer(resource: Resource, query: ObjectQuery): Promise<KubeObject[]> {
    const objects: KubeObject[] = [];
    for await (const page of this.#pagesFromServer(resource, query)) objects.push(...page);
    return objects;
  }

  async *#pagesFromServer(resource: Resource, { namespace, labels }: ObjectQuery): AsyncGenerator<KubeObject[]> {
    const pages = this.#host.client.pages(resource, { namespace, labelSelector: labelTerms(labels).join(",") });
    for await (const { items } of pages) yield items.map((object) => this.#asCached(object));
  }

  /** An answer has the same fields whichever source gave it. */
  #asCached(object: KubeObject): KubeObject {
    return this.#shared === undefined ? projectionOf(object) : object;
  }

  #missing(subscriber: Subscriber | undefined): Error {
    subscriber?.watch(this.#topic);
    this.#discovery.markMissing();
    return new MissingKindError(this.#type);
  }

  #topicOf(key: ObjectKey): string {
    return `${this.#topic} ${keyOf(key)}`;
  }
}

function byNamespaceAndName({ metadata: a }: KubeObject, { metadata: b }: KubeObject): number {
  const [left, right] = a.namespace === b.namespace ? [a.name, b.name] : [a.namespace ?? "", b.namespace ?? ""];
  return left < right ? -1 : Number(left > right);
}
