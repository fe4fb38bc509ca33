/** Plays the histories of a range of seeds. */
import { type History, historyOf, summaryOf } from "./history.ts";
import type { Finding, Limit } from "./limits.ts";
import { play } from "./run.ts";
import { shrink, violationsIn } from "./shrink.ts";

export interface Failure extends Finding {
  seed: number;
  shrunk: History;
}

export interface Tally {
  histories: number;
  passes: number;
  /** How many histories ran into each limit. */
  limits: Partial<Record<Limit, number>>;
  failures: Failure[];
}

export interface Search {
  from: number;
  count: number;
  /** Stops at so many failures. */
  maxFailures: number;
}

export async function search({ from, count, maxFailures }: Search): Promise<Tally> {
  const tally: Tally = { histories: 0, passes: 0, limits: {}, failures: [] };
  for (let seed = from; seed < from + count && tally.failures.length < maxFailures; seed++) {
    const history = historyOf(seed);
    const { findings, passes } = await play(history);
    tally.histories++;
    tally.passes += passes;
    for (const limit of new Set(findings.flatMap(({ limit }) => limit ?? [])))
      tally.limits[limit] = (tally.limits[limit] ?? 0) + 1;
    const [violation] = violationsIn(findings);
    if (violation) tally.failures.push({ ...violation, seed, shrunk: await shrink(history, violation) });
  }
  return tally;
}

export async function replay(seed: number): Promise<{ trace: string[]; failed: boolean }> {
  const whole = historyOf(seed);
  const [violation] = violationsIn((await play(whole)).findings);
  const history = violation ? await shrink(whole, violation) : whole;
  const trace = [summaryOf(history)];
  const { findings } = await play(history, (line) => trace.push(line));
  for (const { invariant, message, limit } of findings)
    trace.push(`${invariant}: ${message}${limit ? ` (limit: ${limit})` : ""}`);
  return { trace, failed: violation !== undefined };
}
