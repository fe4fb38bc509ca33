export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** By nearest rank, so the answer is always one of the values. */
export function percentile(values: number[], percent: number) {
  const rank = Math.max(1, Math.ceil((percent * values.length) / 100));
  return values.toSorted((a, b) => a - b)[rank - 1] ?? NaN;
}

export const median = (values: number[]) => percentile(values, 50);

/** How far the median of the last third lies above that of the first third, as a fraction. */
export function drift(samples: number[]) {
  const third = Math.max(1, Math.floor(samples.length / 3));
  return median(samples.slice(-third)) / median(samples.slice(0, third)) - 1;
}

/** What each counter gained. Those that gained nothing are left out. */
export function gains(before: Record<string, number>, after: Record<string, number>) {
  const entries = Object.entries(after).map(([key, value]) => [key, value - (before[key] ?? 0)] as const);
  return Object.fromEntries(entries.filter(([, gain]) => gain !== 0));
}

export const total = (counters: Record<string, number>) => sum(Object.values(counters));

const SHORTEST_JITTERED_INTERVAL = 0.95;

/** A listing returns resources that nobody was polling, so no more polls are believed than the time allows. */
export function crediblePolls(counted: number, objects: number, elapsedMs: number, intervalMs: number) {
  return Math.min(counted, (objects * elapsedMs) / (intervalMs * SHORTEST_JITTERED_INTERVAL));
}

/** Milliseconds on a clock that all processes of the machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);
