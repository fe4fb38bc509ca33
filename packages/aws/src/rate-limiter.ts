import { TokenBucket } from "@hawser/runtime";
import { AwsError } from "./errors.ts";

/** One of a service's token buckets, which AWS keeps for each account and region. */
export interface RateLimit {
  /** Every operation when left out. */
  operations?: RegExp;
  burst: number;
  perSecond: number;
}

export interface Admission {
  /** Whether sending it twice is harmless, which is to say that it is a read. */
  repeatable: boolean;
  /** Whether someone is waiting for the answer, and not only a routine poll. True by default. */
  urgent?: (() => boolean) | undefined;
  signal?: AbortSignal | undefined;
}

/** A write that would wait longer is put off, so that a slow bucket cannot hold every worker of a kind. */
const MAX_WRITE_WAIT_MS = 10_000;
/** A write ends work that reads have already been spent on. */
const RANKS = { write: 0, urgentRead: 1, routineRead: 2 };

/** A write that was not sent, because its turn is far off. */
export class Deferred extends AwsError {
  readonly retryInMs: number;

  constructor(operation: string, retryInMs: number) {
    const detail = `its turn under AWS's rate limit for ${operation}`;
    super({ operation, code: "PutOff", detail, class: "throttled", outcome: "none" });
    this.retryInMs = retryInMs;
  }
}

/** Paces the calls to one service in one account and region. */
export class RateLimiter {
  readonly #buckets: { operations: RegExp | undefined; bucket: TokenBucket }[];

  /** List narrow limits before wide ones: a call is under all that match, and throttling slows the first. */
  constructor(limits: readonly RateLimit[]) {
    this.#buckets = limits.map((limit) => ({ operations: limit.operations, bucket: new TokenBucket(limit) }));
  }

  /** Resolves when the call may be sent. Rejects only with an AwsError. */
  async admit(operation: string, { repeatable, urgent, signal }: Admission): Promise<void> {
    const rank = (): number =>
      !repeatable ? RANKS.write : (urgent?.() ?? true) ? RANKS.urgentRead : RANKS.routineRead;
    for (const bucket of this.#bucketsOf(operation)) {
      const delay = repeatable ? 0 : bucket.delayFor(RANKS.write);
      if (delay > MAX_WRITE_WAIT_MS) throw new Deferred(operation, delay - MAX_WRITE_WAIT_MS / 2);
      await bucket.take({ rank, signal }).catch(() => {
        const detail = "the call was cancelled while it waited for its turn";
        throw new AwsError({ operation, code: "Aborted", detail, class: "transient", outcome: "none" });
      });
    }
  }

  throttled(operation: string): void {
    this.#bucketsOf(operation)[0]?.slowDown();
  }

  #bucketsOf(operation: string): TokenBucket[] {
    return this.#buckets.filter(({ operations }) => operations?.test(operation) ?? true).map(({ bucket }) => bucket);
  }
}

/** The limits times `scale`. Zero lifts them. */
export function scaleLimits(limits: readonly RateLimit[], scale: number): RateLimit[] {
  if (scale === 0) return [];
  return limits.map((limit) => ({ ...limit, burst: limit.burst * scale, perSecond: limit.perSecond * scale }));
}
