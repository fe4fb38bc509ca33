import type { KubeObject } from "@hawser/kube";

/** Gives an object's key, or several. An empty one leaves it out. */
export type Indexer<T = KubeObject> = (object: T) => string | string[] | undefined;

type Index = Map<string, KubeObject[]>;

function keysOf<T>(indexer: Indexer<T>, object: T): string[] {
  const keys = indexer(object);
  return typeof keys === "object" ? keys : keys ? [keys] : [];
}

export const isIndexedUnder = <T>(indexer: Indexer<T>, object: T, keys: string[]): boolean =>
  keysOf(indexer, object).some((key) => keys.includes(key));

/** The objects of one cache by other keys than their names. An index is built when it is first asked. */
export class Indexes {
  readonly cache: { values(): Iterable<KubeObject> };
  readonly #indexes = new Map<Indexer, Index>();

  constructor(cache: Indexes["cache"]) {
    this.cache = cache;
  }

  lookUp(indexer: Indexer, keys: string[]): KubeObject[] {
    const index = this.#indexes.get(indexer) ?? this.#build(indexer);
    return [...new Set(keys.flatMap((key) => index.get(key) ?? []))];
  }

  /** Must be told of every change to the cache. */
  changed(previous: KubeObject | undefined, current: KubeObject | undefined): void {
    for (const [indexer, index] of this.#indexes) {
      if (previous) for (const key of keysOf(indexer, previous)) remove(index, key, previous);
      if (current) for (const key of keysOf(indexer, current)) add(index, key, current);
    }
  }

  #build(indexer: Indexer): Index {
    const index: Index = new Map();
    for (const object of this.cache.values()) for (const key of keysOf(indexer, object)) add(index, key, object);
    this.#indexes.set(indexer, index);
    return index;
  }
}

function add(index: Index, key: string, object: KubeObject): void {
  index.set(key, (index.get(key) ?? []).concat(object));
}

function remove(index: Index, key: string, object: KubeObject): void {
  const rest = index.get(key)?.filter((each) => each !== object) ?? [];
  if (rest.length > 0) index.set(key, rest);
  else index.delete(key);
}
