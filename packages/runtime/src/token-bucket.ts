export interface Claim {
  /** Lower goes first. Asked again at each turn, since work can become urgent while it waits. */
  rank: () => number;
  signal?: AbortSignal | undefined;
}

interface Waiter extends Claim {
  grant: () => void;
}

/** One turn in this many goes to whoever has waited longest, so that no rank starves. */
const SENIORITY_SHARE = 10;
/** Being told to slow down halves the rate, at most this often and this far. */
const SLOW_DOWN = { everyMs: 1000, toShare: 1 / 16 };
/** How long the rate takes to climb from nothing back to full. */
const RECOVERY_MS = 30_000;

/** Lets `perSecond` claims through a second, after a burst. */
export class TokenBucket {
  readonly #perMs: number;
  readonly #burst: number;
  readonly #waiting = new Set<Waiter>();
  #tokens: number;
  #share = 1;
  #filledAt = performance.now();
  #slowedAt = -Infinity;
  #turns = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor({ perSecond, burst }: { perSecond: number; burst: number }) {
    this.#perMs = perSecond / 1000;
    this.#tokens = this.#burst = Math.max(1, burst);
  }

  /** About how long a new claim of this rank would wait, in ms. */
  delayFor(rank: number): number {
    this.#fill();
    let ahead = 0;
    for (const waiter of this.#waiting) if (waiter.rank() <= rank) ahead++;
    return Math.max(0, (ahead + 1 - this.#tokens) / (this.#perMs * this.#share));
  }

  /** Rejects with the signal's reason, having taken nothing. */
  async take({ rank, signal }: Claim): Promise<void> {
    signal?.throwIfAborted();
    this.#fill();
    if (this.#waiting.size === 0 && this.#tokens >= 1) {
      this.#tokens--;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(waiter);
        this.#arm();
        reject(signal?.reason as Error);
      };
      const grant = (): void => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      const waiter = { rank, grant };
      signal?.addEventListener("abort", leave, { once: true });
      this.#waiting.add(waiter);
      this.#arm();
    });
  }

  /** The other side has refused a claim that we let through, so its own bucket is empty and someone else draws on it. */
  slowDown(): void {
    this.#fill();
    this.#tokens = Math.min(0, this.#tokens);
    if (this.#filledAt - this.#slowedAt < SLOW_DOWN.everyMs) return;
    this.#slowedAt = this.#filledAt;
    this.#share = Math.max(SLOW_DOWN.toShare, this.#share / 2);
  }

  #fill(): void {
    const now = performance.now();
    const elapsed = now - this.#filledAt;
    const share = Math.min(1, this.#share + elapsed / RECOVERY_MS);
    this.#tokens = Math.min(this.#burst, this.#tokens + (elapsed * this.#perMs * (this.#share + share)) / 2);
    this.#share = share;
    this.#filledAt = now;
  }

  #arm(): void {
    if (this.#waiting.size === 0) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      return;
    }
    // At least once a second, since the rate may have recovered meanwhile.
    const delay = Math.min(1000, Math.ceil((1 - this.#tokens) / (this.#perMs * this.#share)));
    this.#timer ??= setTimeout(() => this.#serve(), Math.max(1, delay));
  }

  #serve(): void {
    this.#timer = undefined;
    this.#fill();
    while (this.#tokens >= 1) {
      const next = this.#next();
      if (!next) break;
      this.#tokens--;
      this.#waiting.delete(next);
      next.grant();
    }
    this.#arm();
  }

  #next(): Waiter | undefined {
    let [best] = this.#waiting;
    if (!best || ++this.#turns % SENIORITY_SHARE === 0) return best;
    for (const waiter of this.#waiting) if (waiter.rank() < best.rank()) best = waiter;
    return best;
  }
}
