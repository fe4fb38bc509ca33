/** The replay's resources, and its counts of what was asked of it. */
import { now } from "../arithmetic.ts";

export interface Entry {
  kind: string;
  /** Its API or cluster, or empty. */
  parent: string;
  id: string;
  /** What the read call also takes for it. */
  alias?: string;
  /** As AWS sends it within a response. */
  body: string;
  managed: boolean;
  /** It does not exist until a create call names it. */
  unborn?: boolean;
}

export interface Counts {
  /** By operation, whatever the answer. */
  calls: Record<string, number>;
  /** Calls that an SDK marked as a further attempt. */
  retries: number;
  /** Returns of a managed resource, less those that came within half an interval of its last counted one. */
  polls: number;
  /** How many managed resources have been returned at all. */
  reached: number;
  unmanagedReturned: number;
  /** Requests that the replay cannot answer as AWS would. */
  unsupported: string[];
}

const keyOf = (...parts: string[]) => parts.join("/");
const noCounts = (): Counts => ({ calls: {}, retries: 0, polls: 0, reached: 0, unmanagedReturned: 0, unsupported: [] });

export class Account {
  counts = noCounts();
  /** When the first modify call for each resource arrived, by its alias. */
  modified: Record<string, number | undefined> = {};
  readonly #byName = new Map<string, Entry>();
  readonly #byParent = new Map<string, Entry[]>();
  readonly #unborn = new Map<string, Entry>();
  readonly #polledAt = new Map<Entry, number>();
  #intervalMs = 0;

  add(entry: Entry) {
    const { kind, parent, id, alias = id } = entry;
    if (entry.unborn) {
      this.#unborn.set(keyOf(kind, parent, alias), entry);
      return;
    }
    for (const name of [id, alias]) this.#byName.set(keyOf(kind, parent, name), entry);
    const siblings = this.all(kind, parent);
    siblings.push(entry);
    this.#byParent.set(keyOf(kind, parent), siblings);
  }

  /** Undefined unless the name is that of an unborn entry. */
  create(kind: string, parent: string, name: string) {
    const unborn = this.#unborn.get(keyOf(kind, parent, name));
    if (!this.#unborn.delete(keyOf(kind, parent, name))) return undefined;
    this.add({ ...unborn!, unborn: false });
    return this.find(kind, parent, name);
  }

  find(kind: string, parent: string, name: string) {
    return this.#byName.get(keyOf(kind, parent, name));
  }

  all(kind: string, parent: string) {
    return this.#byParent.get(keyOf(kind, parent)) ?? [];
  }

  restartCounts(intervalMs: number) {
    this.counts = noCounts();
    this.modified = {};
    this.#polledAt.clear();
    this.#intervalMs = intervalMs;
  }

  called(operation: string) {
    this.counts.calls[operation] = (this.counts.calls[operation] ?? 0) + 1;
  }

  /** The bodies, counted as read. */
  serve(entries: Entry[]) {
    const time = now();
    for (const entry of entries) {
      const last = this.#polledAt.get(entry);
      if (!entry.managed) this.counts.unmanagedReturned++;
      else if (last === undefined || time - last >= this.#intervalMs / 2) {
        this.#polledAt.set(entry, time);
        this.counts.polls++;
      }
    }
    this.counts.reached = this.#polledAt.size;
    return entries.map(({ body }) => body);
  }
}
