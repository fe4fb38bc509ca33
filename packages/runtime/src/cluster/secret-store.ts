import { keyOf, type KubeObject, SECRETS, WatchCache, type WatchListing } from "@hawser/kube";
import type { Host } from "../host/index.ts";
import type { Subscriber, Wakeups } from "./wakeups.ts";

export interface Secret extends KubeObject {
  type?: string;
  data?: Record<string, string>;
}

interface SecretKey {
  namespace: string;
  name: string;
}

/** A Secret that someone asked for, whether or not it exists. */
interface Entry {
  readonly topic: string;
  /** Its resourceVersion, or ABSENT, by the latest word from any source. */
  revision?: string;
  /** How far the watch had come when it last spoke of this Secret. */
  watchedTo?: string | undefined;
  /** The content at `revision`, once that has been fetched. One string costs far less to hold than its parts. */
  content?: string | undefined;
  /** A read that began after the latest word, which others may therefore share. */
  reading?: Promise<Secret | undefined> | undefined;
  /** Revisions that subscribers are about to be woken for. */
  untold?: string[] | undefined;
  /** It had no subscriber at the last sweep, and has not been asked for since. */
  idle?: boolean;
}

const ABSENT = "absent";
/** The event for our own write can overtake the answer to it, so a wake-up waits for `remember` to call it off. */
const WAKE_DELAY_MS = 250;

/** The Secrets in use, and no others. A watch of metadata says when one must be read again. */
export class SecretStore {
  readonly #host: Host;
  readonly #wakeups: Wakeups;
  readonly #sweepMs: number;
  readonly #entries = new Map<string, Entry>();
  readonly #watch: WatchCache;
  #sweeper: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(host: Host, wakeups: Wakeups, { sweepMs = 30_000 }: { sweepMs?: number } = {}) {
    this.#host = host;
    this.#wakeups = wakeups;
    this.#sweepMs = sweepMs;
    this.#watch = new WatchCache(host.client, SECRETS, {
      log: host.log,
      metadataOnly: true,
      timings: { unhealthyAfterMs: host.options.watchUnhealthyAfterMs },
      sink: {
        listing: (resourceVersion) => this.#compareWithListing(resourceVersion),
        event: (object, deleted) => this.#onEvent(object, deleted),
      },
    });
  }

  /** How many Secrets are held or awaited. */
  get size(): number {
    return this.#entries.size;
  }

  /** The answer may be shared: do not change it. */
  get(key: SecretKey, subscriber: Subscriber): Promise<Secret | undefined> {
    this.#start();
    const id = keyOf(key);
    const entry = this.#entries.get(id) ?? { topic: `Secret ${id}` };
    this.#entries.set(id, entry);
    entry.idle = false;
    subscriber.watch(entry.topic);
    const watching = !this.#stopped && this.#watch.hasSynced && this.#watch.lastError === undefined;
    if (watching && entry.content !== undefined) return Promise.resolve(unpack(entry.content));
    return entry.reading ?? this.#read(key, entry);
  }

  /**
   * Takes the answer to our own write. Other readers of the Secret are woken, but not the writer. Without `writer`,
   * a sole subscriber is taken to be it.
   */
  remember(secret: Secret, writer?: Subscriber): void {
    const entry = this.#entries.get(keyOf(secret.metadata));
    if (entry === undefined) return;
    const revision = revisionOf(secret);
    if (revision !== entry.revision && isBefore(revision, entry.watchedTo)) return;
    entry.revision = revision;
    entry.content = pack(withoutManagedFields(secret));
    entry.reading = undefined;
    entry.untold &&= entry.untold.filter((untold) => untold !== revision);
    if (writer !== undefined || this.#wakeups.countSubscribers(entry.topic) > 1) {
      this.#wakeups.notify(entry.topic, writer);
    }
  }

  /** Makes the next `get` ask the API server, as after a write that failed. */
  forget(key: SecretKey): void {
    const entry = this.#entries.get(keyOf(key));
    if (entry === undefined) return;
    entry.content = undefined;
    entry.reading = undefined;
  }

  health(): string | undefined {
    return this.#watch.health();
  }

  stop(): void {
    this.#stopped = true;
    this.#watch.stop();
    clearInterval(this.#sweeper);
    this.#entries.clear();
  }

  #start(): void {
    if (this.#stopped || this.#sweeper !== undefined) return;
    this.#sweeper = setInterval(() => this.#sweep(), this.#sweepMs).unref();
    this.#watch.start();
  }

  #read(key: SecretKey, entry: Entry): Promise<Secret | undefined> {
    const reading: Promise<Secret | undefined> = this.#host.client
      .get<Secret>(SECRETS, key)
      .then((found) => {
        const secret = found && withoutManagedFields(found);
        const revision = revisionOf(secret);
        // With no word since the read began, it is the latest word. Otherwise it may be the older of the two.
        if (entry.reading === reading) this.#learn(entry, revision);
        if (revision === entry.revision) entry.content = pack(secret);
        else this.#wakeSoon(entry, revision);
        return secret;
      })
      .finally(() => {
        if (entry.reading === reading) entry.reading = undefined;
      });
    entry.reading = reading;
    return reading;
  }

  #onEvent({ metadata }: KubeObject, deleted: boolean): void {
    const entry = this.#entries.get(keyOf(metadata));
    if (entry === undefined) return;
    const { resourceVersion = "" } = metadata;
    entry.watchedTo = resourceVersion;
    // The watch trails our own reads and writes.
    if (!isBefore(resourceVersion, entry.revision)) this.#learn(entry, deleted ? ABSENT : resourceVersion);
  }

  /** A listing overrules even a later revision, since the server may have been restored from a backup. */
  #compareWithListing(resourceVersion: string): WatchListing<KubeObject> {
    // What is first asked for from here on is read later than the listing, and the watch follows it from there.
    const unlisted = new Map(this.#entries);
    const settle = (entry: Entry, revision: string): void => {
      entry.watchedTo = resourceVersion;
      this.#learn(entry, revision);
    };
    return {
      add: (object) => {
        const id = keyOf(object.metadata);
        const entry = unlisted.get(id);
        unlisted.delete(id);
        if (entry !== undefined) settle(entry, revisionOf(object));
      },
      end: () => unlisted.forEach((entry) => settle(entry, ABSENT)),
    };
  }

  #learn(entry: Entry, revision: string): void {
    if (revision === entry.revision) return;
    if (entry.revision !== undefined) this.#wakeSoon(entry, revision);
    entry.revision = revision;
    entry.content = undefined;
    entry.reading = undefined;
  }

  #wakeSoon(entry: Entry, revision: string): void {
    if (entry.untold !== undefined) {
      entry.untold.push(revision);
      return;
    }
    entry.untold = [revision];
    setTimeout(() => {
      const due = entry.untold?.length !== 0;
      entry.untold = undefined;
      if (due && !this.#stopped) this.#wakeups.notify(entry.topic);
    }, WAKE_DELAY_MS).unref();
  }

  /** It takes two sweeps, because a subscriber lets go of its topics for part of every pass. */
  #sweep(): void {
    for (const [id, entry] of this.#entries) {
      if (this.#wakeups.countSubscribers(entry.topic) > 0) continue;
      if (entry.idle) this.#entries.delete(id);
      entry.idle = true;
    }
  }
}

function withoutManagedFields({ metadata: { managedFields, ...metadata }, ...rest }: Secret): Secret {
  return { ...rest, metadata };
}

const pack = (secret: Secret | undefined): string => JSON.stringify(secret ?? null);

const unpack = (content: string): Secret | undefined => (JSON.parse(content) as Secret | null) ?? undefined;

function revisionOf(object: KubeObject | undefined): string {
  return object?.metadata.resourceVersion ?? ABSENT;
}

/** False unless both are numbers. So a server with other resourceVersions costs only extra reads and wake-ups. */
function isBefore(revision: string, other: string | undefined): boolean {
  return Number(revision) < Number(other);
}
