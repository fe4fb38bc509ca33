export interface BackoffLimits {
  baseMs: number;
  maxMs: number;
}

const JITTER = 0.2;

/** Delays that double with each failure of a key. */
export class Backoff {
  readonly #failures = new Map<string, number>();

  /** Counts a failure and gives the wait, never below `baseMs` or above `maxMs`. */
  next(key: string, limits: BackoffLimits): number {
    const failures = this.failures(key);
    this.#failures.set(key, failures + 1);
    return backoffDelay(failures, limits);
  }

  failures(key: string): number {
    return this.#failures.get(key) ?? 0;
  }

  reset(key: string): void {
    this.#failures.delete(key);
  }
}

export function backoffDelay(earlierFailures: number, { baseMs, maxMs }: BackoffLimits): number {
  // The jitter has room beneath the cap, so keys that failed together still drift apart there.
  const ceiling = Math.min(baseMs * 2 ** Math.min(earlierFailures, 64) * (1 + JITTER), maxMs);
  const floor = Math.min(Math.max(ceiling / (1 + JITTER), baseMs), ceiling);
  return Math.round(floor + Math.random() * (ceiling - floor));
}
