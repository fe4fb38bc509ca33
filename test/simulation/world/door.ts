/** The one way from a provider to the cloud, where calls take time and go wrong. */
import type { ManagedObject } from "@hawser/runtime";
import { delay, forever } from "./clock.ts";
import { type Cloud, CloudError, type Creation, type Landing, type Site } from "./cloud.ts";

export interface Process {
  readonly name: string;
  readonly killed: boolean;
}

export interface Call extends Site {
  operation: "create" | "update" | "delete" | "removeToken" | "read" | "search";
  mutating: boolean;
  /** The object as `connect` got it. */
  caller: ManagedObject;
  process: Process;
  sentAt: number;
  /** The id asked for, or the key of a create or search. A shared read has none. */
  target: string | undefined;
  /** What a create or update carries. */
  values?: Creation | undefined;
}

export interface LandedWrite extends Landing {
  call: Call;
  at: number;
}

/** Read at each use, so they may be changed while calls run. */
export interface DoorOptions {
  /** Virtual ms, asked once before a call arrives and once before its answer. */
  latency?: () => number;
  /** Given each call as it arrives, and answers it. `land` takes effect at once, and throws if the cloud refuses. */
  intercept?: (call: Call, land: () => unknown) => unknown;
}

export class Door {
  readonly cloud: Cloud;
  readonly options: DoorOptions;
  /** Every write that the cloud has accepted. */
  readonly writes: LandedWrite[] = [];
  readonly #hooks: ((write: LandedWrite) => void)[] = [];

  constructor(cloud: Cloud, options: DoorOptions = {}) {
    this.cloud = cloud;
    this.options = options;
  }

  /** `hook` sees each accepted write just after it has taken effect. What it throws goes to the caller. */
  onWrite(hook: (write: LandedWrite) => void): void {
    this.#hooks.push(hook);
  }

  write<T>(call: Call, apply: () => Landing, answer: (landing: Landing) => T): Promise<T> {
    return this.send(call, () => {
      const write = { ...apply(), call, at: Date.now() };
      this.writes.push(write);
      for (const hook of this.#hooks) hook(write);
      return answer(write);
    });
  }

  /** A call that has left arrives even if its process dies, which then never hears the answer. */
  async send<T>(call: Call, land: () => T): Promise<T> {
    if (call.process.killed) return forever();
    await this.#travel();
    try {
      return this.options.intercept ? ((await this.options.intercept(call, land)) as T) : land();
    } finally {
      await this.#travel();
      if (call.process.killed as boolean) await forever();
    }
  }

  #travel(): Promise<void> | undefined {
    const ms = this.options.latency?.() ?? 0;
    return ms > 0 ? delay(ms) : undefined;
  }
}

/** Lands a call whose caller has given up on it, so that a refusal goes unheard. */
export function landLate(land: () => unknown, ms: number): void {
  setTimeout(() => {
    try {
      land();
    } catch (error) {
      if (!(error instanceof CloudError)) throw error;
    }
  }, ms);
}
