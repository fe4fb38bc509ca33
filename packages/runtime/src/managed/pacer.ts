import { setTimeout as sleep } from "node:timers/promises";

/** Keeps the passes of all controllers to `--max-reconcile-rate` a second, after a burst of ten seconds' worth. */
export class Pacer {
  readonly #intervalMs: number;
  #nextAt = -Infinity;

  constructor(perSecond: number) {
    this.#intervalMs = 1000 / perSecond;
  }

  async turn(signal: AbortSignal): Promise<void> {
    const now = performance.now();
    this.#nextAt = Math.max(this.#nextAt, now - 10_000) + this.#intervalMs;
    if (this.#nextAt > now) await sleep(this.#nextAt - now, undefined, { signal });
  }
}
