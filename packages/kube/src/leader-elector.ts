import type { CallOptions, KubeClient } from "./client.ts";
import { isAlreadyExists, isConflict, isNotFound, messageOf } from "./errors.ts";
import { apiVersionOf, keyOf, LEASES } from "./resources.ts";
import { sleep } from "./timing.ts";
import type { KubeObject, Logger, ObjectKey } from "./types.ts";

export interface LeaderElectorOptions {
  namespace: string;
  name: string;
  /** Unique to this process: a candidate takes over at once from a holder of the same name. */
  identity: string;
  log: Logger;
  /** How long others wait, from the last renewal they saw, before taking over. */
  leaseDurationMs?: number | undefined;
  /** How long this process leads on one renewal. The rest of the lease is the margin for calls in flight. */
  renewDeadlineMs?: number | undefined;
  retryMs?: number | undefined;
}

interface Lease extends KubeObject {
  spec?: {
    holderIdentity?: string | undefined;
    leaseDurationSeconds?: number | undefined;
    acquireTime?: string | undefined;
    renewTime?: string | undefined;
    leaseTransitions?: number | undefined;
  };
}

interface Term {
  controller: AbortController;
  /** On the monotonic clock. */
  endsAt: number;
  timer?: NodeJS.Timeout;
  /** As last written, so that a renewal needs no read. */
  lease: Lease;
}

/** Leader election on a Lease, by client-go's rules. It never compares one machine's clock with another's. */
export class LeaderElector {
  readonly #client: KubeClient;
  readonly #key: ObjectKey & { namespace: string };
  readonly #identity: string;
  readonly #log: Logger;
  readonly #leaseDurationMs: number;
  readonly #renewDeadlineMs: number;
  readonly #retryMs: number;
  #observed: { record: string; at: number } | undefined;
  #term: Term | undefined;

  constructor(client: KubeClient, options: LeaderElectorOptions) {
    const { namespace, name, leaseDurationMs = 60_000, renewDeadlineMs = 50_000, retryMs = 2000 } = options;
    if (!(retryMs > 0 && retryMs < renewDeadlineMs && renewDeadlineMs < leaseDurationMs)) {
      throw new RangeError("Leader election needs 0 < retry period < renew deadline < lease duration");
    }
    if (options.identity === "") throw new RangeError("Leader election needs an identity");
    this.#client = client;
    this.#key = { namespace, name };
    this.#identity = options.identity;
    this.#log = options.log;
    this.#leaseDurationMs = leaseDurationMs;
    this.#renewDeadlineMs = renewDeadlineMs;
    this.#retryMs = retryMs;
  }

  /**
   * Waits to become leader, and gives a signal that aborts when that ends. `signal` cancels only the wait, by
   * rejecting: a leader goes on renewing until `release`, so that it can finish its work under the lease.
   */
  async acquire(signal: AbortSignal): Promise<AbortSignal> {
    for (;;) {
      signal.throwIfAborted();
      if (this.#term !== undefined && this.isLeader()) return this.#term.controller.signal;
      const startedAt = performance.now();
      try {
        const lease = await this.#client.get<Lease>(LEASES, this.#key, this.#callOptions(signal));
        if (this.#isOpenToUs(lease)) {
          this.#beginTerm(await this.#claim(lease, signal), startedAt);
          continue;
        }
      } catch (error) {
        signal.throwIfAborted();
        if (!lostRace(error)) this.#log.warn("Cannot contend for the lease", this.#fields(error));
      }
      await sleep(this.#retryMs * (1 + Math.random() * 0.2), signal);
    }
  }

  /** Reads the clock, so a process that was frozen knows before any of its timers has fired. */
  isLeader(): boolean {
    if (this.#term !== undefined && performance.now() >= this.#term.endsAt) {
      this.#depose("the lease was not renewed in time");
    }
    return this.#term !== undefined;
  }

  /** Stops leading and lets another candidate in at once. Never rejects: an unreleased lease only expires later. */
  async release(): Promise<void> {
    this.#endTerm("the lease was released");
    const options = { timeoutMs: Math.min(this.#renewDeadlineMs, 5000) };
    // A renewal already on its way can still land between our read and our write.
    for (let triesLeft = 2; triesLeft >= 0; triesLeft--) {
      try {
        const lease = await this.#client.get<Lease>(LEASES, this.#key, options);
        if (lease?.spec?.holderIdentity !== this.#identity) return;
        const spec = { ...lease.spec, holderIdentity: "", leaseDurationSeconds: 1, renewTime: microTime() };
        await this.#client.update(LEASES, { ...lease, spec }, options);
        return;
      } catch (error) {
        if (isConflict(error) && triesLeft > 0) continue;
        this.#log.warn("Cannot release the lease", this.#fields(error));
        return;
      }
    }
  }

  #isOpenToUs(lease: Lease | undefined): boolean {
    const spec = lease?.spec;
    if (!spec?.holderIdentity || spec.holderIdentity === this.#identity) return true;
    const record = JSON.stringify(spec);
    if (this.#observed?.record !== record) this.#observed = { record, at: performance.now() };
    return performance.now() - this.#observed.at >= (spec.leaseDurationSeconds ?? 0) * 1000;
  }

  /** Conditional on the lease being as it was read, so that of two candidates one loses. */
  #claim(lease: Lease | undefined, signal: AbortSignal): Promise<Lease> {
    const now = microTime();
    const ours = lease?.spec?.holderIdentity === this.#identity;
    const spec = {
      ...lease?.spec,
      holderIdentity: this.#identity,
      leaseDurationSeconds: Math.ceil(this.#leaseDurationMs / 1000),
      acquireTime: ours ? lease.spec?.acquireTime : now,
      renewTime: now,
      leaseTransitions: (lease?.spec?.leaseTransitions ?? 0) + (ours || lease === undefined ? 0 : 1),
    };
    if (lease !== undefined) return this.#client.update(LEASES, { ...lease, spec }, this.#callOptions(signal));
    const fresh = { apiVersion: apiVersionOf(LEASES), kind: LEASES.kind, metadata: this.#key, spec };
    return this.#client.create(LEASES, fresh, this.#callOptions(signal));
  }

  #beginTerm(lease: Lease, askedAt: number): void {
    const term: Term = { controller: new AbortController(), endsAt: 0, lease };
    this.#term = term;
    this.#extend(term, askedAt);
    this.#log.info("Became leader", this.#fields());
    void this.#keepRenewing(term);
  }

  /** Counts from before the write was sent, which is no later than anyone else can have seen it. */
  #extend(term: Term, askedAt: number): void {
    term.endsAt = askedAt + this.#renewDeadlineMs;
    clearTimeout(term.timer);
    term.timer = setTimeout(() => this.#depose("the lease was not renewed in time"), term.endsAt - performance.now());
  }

  async #keepRenewing(term: Term): Promise<void> {
    const leading = (): boolean => this.#term === term && this.isLeader();
    for (;;) {
      await sleep(this.#retryMs, term.controller.signal);
      if (!leading()) return;
      const askedAt = performance.now();
      try {
        term.lease = await this.#renew(term);
        if (!leading()) return;
        if (term.lease.spec?.holderIdentity === this.#identity) this.#extend(term, askedAt);
        else this.#depose(`the lease is now held by ${JSON.stringify(term.lease.spec?.holderIdentity ?? "")}`);
      } catch (error) {
        if (leading()) this.#log.warn("Cannot renew the lease", this.#fields(error));
      }
    }
  }

  /** Gives the renewed lease, or the lease as another has left it. */
  async #renew({ lease, controller: { signal } }: Term): Promise<Lease> {
    try {
      return await this.#claim(lease, signal);
    } catch (error) {
      if (!lostRace(error)) throw error;
    }
    const current = await this.#client.get<Lease>(LEASES, this.#key, this.#callOptions(signal));
    const taken = current !== undefined && current.spec?.holderIdentity !== this.#identity;
    return taken ? current : this.#claim(current, signal);
  }

  #depose(why: string): void {
    this.#log.warn(`No longer leader: ${why}`, this.#fields());
    this.#endTerm(why);
  }

  #endTerm(why: string): void {
    const term = this.#term;
    this.#term = undefined;
    clearTimeout(term?.timer);
    term?.controller.abort(new Error(`No longer leader: ${why}`));
  }

  /** One hung request must leave time for others before the deadline. */
  #callOptions(signal: AbortSignal): CallOptions {
    return { signal, timeoutMs: this.#renewDeadlineMs / 3 };
  }

  #fields(error?: unknown): Record<string, unknown> {
    return {
      lease: keyOf(this.#key),
      identity: this.#identity,
      ...(error !== undefined && { error: messageOf(error) }),
    };
  }
}

function lostRace(error: unknown): boolean {
  return isConflict(error) || isAlreadyExists(error) || isNotFound(error);
}

/** The server insists on exactly six decimals. */
function microTime(): string {
  return new Date().toISOString().replace("Z", "000Z");
}
