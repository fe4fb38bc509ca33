import type { ServiceFacts } from "./service.ts";

/**
 * How long things take, in milliseconds. `Infinity` holds an operation until the value is lowered. Services add names
 * of their own.
 */
export interface Timing {
  [name: string]: number;
  /** How long reads and listings miss a new resource. */
  readLag: number;
  /** A cap on the life of credentials that STS issues from now on. */
  tokenLifetime: number;
}

const common: Timing = { readLag: 0, tokenLifetime: Infinity };

/** The services' usual timing, one in which everything finishes at once, and the names of their durations. */
export function timingsOf(services: readonly ServiceFacts[]): { usual: Timing; instant: Timing; durations: string[] } {
  const [usual, instant] = [{ ...common }, { ...common }];
  for (const service of services) {
    for (const [name, ms] of Object.entries({ ...service.durations, ...service.lags })) {
      if (name in usual) throw new Error(`The timing ${name} of ${service.name} needs a name of its own.`);
      usual[name] = ms ?? Infinity;
      instant[name] = 0;
    }
  }
  return { usual, instant, durations: services.flatMap(({ durations = {} }) => Object.keys(durations)) };
}

export interface Wait {
  isOver(): boolean;
  /** On the clock of `performance.now()`. Undefined while it lasts. */
  endedAt(): number | undefined;
}

/** Measures one account's operations against whatever the timing is when somebody looks. */
export class Clock {
  private readonly running = new Set<Wait>();
  private readonly timing: () => Timing;

  constructor(timing: () => Timing) {
    this.timing = timing;
  }

  /** Given `after`, the time counts from that wait's end, whether or not anybody was looking then. */
  start(duration: string, after?: Wait): Wait {
    if (!(duration in this.timing())) throw new Error(`No service.json has the timing ${duration}.`);
    const calledAt = performance.now();
    let lastSeenRunning = calledAt;
    let end: number | undefined;
    const endedAt = (): number | undefined => {
      if (end !== undefined) return end;
      const due = (after === undefined ? calledAt : (after.endedAt() ?? Infinity)) + (this.timing()[duration] ?? 0);
      const now = performance.now();
      if (now < due) {
        lastSeenRunning = now;
        return undefined;
      }
      this.running.delete(wait);
      // A hold that was lifted ended then, not when the shorter duration would have.
      end = Math.max(due, lastSeenRunning);
      return end;
    };
    const wait: Wait = { endedAt, isOver: () => endedAt() !== undefined };
    this.running.add(wait);
    return wait;
  }

  /** Call before the timing changes, or a longer duration would reopen operations that ended unobserved. */
  closeFinished(): void {
    for (const wait of this.running) wait.isOver();
  }
}
