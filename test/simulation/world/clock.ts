import { createClock } from "@sinonjs/fake-timers";
import { seedRandomness } from "./random.ts";

export const EPOCH = Date.UTC(2030, 0, 1);
const MAX_TIMERS_AT_ONE_INSTANT = 100_000;

export interface Clock {
  /** Virtual ms since the clock was installed. */
  readonly elapsed: number;
  run(ms: number): Promise<void>;
  /** Stops after the first timer that makes `condition` true. Resolves to false if `limitMs` pass first. */
  runUntil(condition: () => boolean, limitMs: number): Promise<boolean>;
  /** Drops every timer that is left. */
  uninstall(): void;
}

const real = { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate, Date };

// One for the process: each new clock has a new Date class, which would undo the optimiser's work on every history.
const fake = createClock(EPOCH);
const virtual = {
  // Node waits at least 1 ms, so a loop of timeouts cannot stop time.
  setTimeout: (work: () => void, ms = 0, ...args: unknown[]) => fake.setTimeout(work, Math.max(1, ms), ...args),
  clearTimeout: fake.clearTimeout,
  setInterval: fake.setInterval,
  clearInterval: fake.clearInterval,
  setImmediate: fake.setImmediate,
  clearImmediate: fake.clearImmediate,
  Date: fake.Date,
};
const elapsed = () => fake.now - EPOCH;

/** Replaces time and chance for the whole process, so only one can be installed at once. */
export function installClock(seed = 1): Clock {
  if (Date === (virtual.Date as unknown)) throw new Error("a virtual clock is already installed");
  fake.reset();
  Object.assign(globalThis, virtual);
  performance.now = elapsed;
  const unseed = seedRandomness(seed);
  return {
    get elapsed() {
      return elapsed();
    },
    run: (ms) => runUntil(() => false, ms).then(() => undefined),
    runUntil,
    uninstall() {
      Object.assign(globalThis, real);
      Reflect.deleteProperty(performance, "now");
      unseed();
    },
  };
}

async function runUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  const end = fake.now + Math.floor(limitMs);
  for (let atThisInstant = 0; atThisInstant < MAX_TIMERS_AT_ONE_INSTANT; atThisInstant++) {
    await new Promise((resolve) => real.setImmediate(resolve));
    if (condition()) return true;
    const due = fake.timerHeap?.peek()?.callAt ?? Infinity;
    if (due > end) {
      fake.now = end;
      return condition();
    }
    if (due > fake.now) atThisInstant = 0;
    fake.next();
  }
  throw new Error(`time stands still at ${elapsed()} ms: something loops without waiting`);
}

export const delay = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** What a dead process waits for. A new promise each time, since a shared one would hold on to all who wait. */
export const forever = () => new Promise<never>(() => undefined);
