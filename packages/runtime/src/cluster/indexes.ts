import type { KubeObject } from "@hawser/kube";

/** An object with an empty key is left out. */
export type Indexer = (object: KubeObject) => string | undefined;

type Index = Map<string, KubeObject[]>;

/** The objects of one cache by other keys than their names. An index is built when it is first asked. */
export class Indexes {
  readonly cache: { values(): Iterable<KubeObject> };
  readonly #indexes = new Map<Indexer, Index>();

  constructor(cache: Indexes["cache"]) {
    this.cache = cache;
  }

  lookUp(indexer: Indexer, key: string): KubeObject[] {
    let index = this.#indexes.get(indexer);
    if (index === undefined) {
      this.#indexes.set(indexer, (index = new Map<string, KubeObject[]>()));
      for (const object of this.cache.values()) add(index, indexer(object), object);
    }
    return [...(index.get(key) ?? [])];
  }

  /** Must be told of every change to the cache. */
  changed(previous: KubeObject | undefined, current: KubeObject | undefined): void {
    for (const [indexer, index] of this.#indexes) {
      if (previous) remove(index, indexer(previous), previous);
      if (current) add(index, indexer(current), current);
    }
  }
}

function add(index: Index, key: string | undefined, object: KubeObject): void {
  if (key) index.set(key, (index.get(key) ?? []).concat(object));
}

function remove(index: Index, key: string | undefined, object: KubeObject): void {
  if (!key) return;
  const rest = index.get(key)?.filter((each) => each !== object) ?? [];
  if (rest.length > 0) index.set(key, rest);
  else index.delete(key);
}
