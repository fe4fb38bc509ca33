import { setMaxListeners } from "node:events";

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const deadline = new Deadline(ms, signal);
    const wake = (): void => {
      deadline.dispose();
      resolve();
    };
    if (deadline.signal.aborted) wake();
    else deadline.signal.addEventListener("abort", wake, { once: true });
  });
}

/**
 * A signal that aborts with its parent or when time runs out. Unlike `AbortSignal.any` on Node 20, it leaves nothing
 * behind on a parent that lives as long as the process.
 */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #parent: AbortSignal | undefined;
  readonly #timer: NodeJS.Timeout;
  readonly #abort = (): void => this.#controller.abort(this.#parent?.reason);

  constructor(ms: number, parent?: AbortSignal) {
    this.#parent = parent;
    this.#timer = setTimeout(this.#abort, ms);
    if (parent === undefined) return;
    // Any number of requests may share one parent.
    setMaxListeners(0, parent);
    if (parent.aborted) this.#abort();
    else parent.addEventListener("abort", this.#abort, { once: true });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Starts the time again from now. */
  extend(): void {
    this.#timer.refresh();
  }

  /** Settles as `work` does, or rejects on abort, for work that does not heed the signal promptly. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(this.signal.reason as Error);
      if (this.signal.aborted) abort();
      else this.signal.addEventListener("abort", abort, { once: true });
      work.then(resolve, reject);
    });
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#parent?.removeEventListener("abort", this.#abort);
  }
}
