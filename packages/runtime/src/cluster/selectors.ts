import type { KubeObject } from "@hawser/kube";
import type { Subscriber, Wakeups } from "./wakeups.ts";

export interface ObjectQuery {
  namespace?: string | undefined;
  labels?: Record<string, string> | undefined;
}

export function matches({ metadata }: KubeObject, { namespace, labels = {} }: ObjectQuery): boolean {
  if (namespace !== undefined && metadata.namespace !== namespace) return false;
  for (const name in labels) if (metadata.labels?.[name] !== labels[name]) return false;
  return true;
}

/** Each label as `name=value`, in a fixed order. */
export function labelTerms(labels: Record<string, string> = {}): string[] {
  return Object.entries(labels)
    .map(([name, value]) => `${name}=${value}`)
    .sort();
}

const NO_LABELS = "";
const FIRST_PRUNE_AT = 64;

/** The queries on one kind that have subscribers. */
export class Selectors {
  readonly #wakeups: Wakeups;
  readonly #topicPrefix: string;
  /** By one of their labels and then by topic, so that a change is tried only against queries that could match. */
  readonly #queries = new Map<string, Map<string, ObjectQuery>>();
  #size = 0;
  #pruneAt = FIRST_PRUNE_AT;

  constructor(wakeups: Wakeups, topicPrefix: string) {
    this.#wakeups = wakeups;
    this.#topicPrefix = topicPrefix;
  }

  subscribe(query: ObjectQuery, subscriber: Subscriber): void {
    const terms = labelTerms(query.labels);
    const topic = `${this.#topicPrefix} ${JSON.stringify([query.namespace, terms])}`;
    subscriber.watch(topic);
    const [term = NO_LABELS] = terms;
    const queries = this.#queries.get(term) ?? new Map<string, ObjectQuery>();
    if (queries.has(topic)) return;
    this.#queries.set(term, queries.set(topic, structuredClone(query)));
    if (++this.#size >= this.#pruneAt) this.#prune();
  }

  /** Wakes the subscribers of each query that any of `objects` matches, once. */
  notify(objects: KubeObject[]): void {
    if (this.#size === 0) return;
    const topics = new Set<string>();
    for (const object of objects) {
      for (const term of [NO_LABELS, ...labelTerms(object.metadata.labels)]) {
        for (const [topic, query] of this.#queries.get(term) ?? []) if (matches(object, query)) topics.add(topic);
      }
    }
    for (const topic of topics) this.#wakeups.notify(topic);
  }

  /** Drops abandoned queries each time their number has doubled, which costs a constant amount for each. */
  #prune(): void {
    for (const [term, queries] of this.#queries) {
      for (const topic of queries.keys()) {
        if (this.#wakeups.countSubscribers(topic) > 0) continue;
        queries.delete(topic);
        this.#size--;
      }
      if (queries.size === 0) this.#queries.delete(term);
    }
    this.#pruneAt = Math.max(FIRST_PRUNE_AT, this.#size * 2);
  }
}
