import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";

const IDLE_MS = 2 * 3600_000;

/** Values by the content that they were made from, so that nothing needs invalidating when that changes. */
export class ContentCache<T extends object> {
  readonly #values: LRUCache<string, T>;

  constructor(max: number) {
    this.#values = new LRUCache({ max, ttl: IDLE_MS, updateAgeOnGet: true });
  }

  obtain(content: unknown, make: () => T): T {
    const key = hash("sha256", JSON.stringify(content), "base64");
    let value = this.#values.get(key);
    if (value === undefined) {
      value = make();
      this.#values.purgeStale();
      this.#values.set(key, value);
    }
    return value;
  }

  clear(): void {
    this.#values.clear();
  }
}
