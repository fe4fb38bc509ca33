import type { History } from "./history.ts";
import type { Finding } from "./limits.ts";
import { play } from "./run.ts";

export const violationsIn = (findings: Finding[]) => findings.filter(({ limit }) => limit === undefined);

function* simpler(history: History): Generator<History> {
  const { steps } = history;
  for (const index of steps.keys()) yield { ...history, steps: steps.toSpliced(index, 1) };
  if (history.providers !== "one") yield { ...history, providers: "one" };
  if (history.watchLagMs > 0) yield { ...history, watchLagMs: 0 };
  if (history.readLagMs > 0) yield { ...history, readLagMs: 0 };
}

/** A history that breaks the same invariant, and no longer does if any step or condition is taken away. */
export async function shrink(history: History, { invariant }: Finding): Promise<History> {
  for (const candidate of simpler(history)) {
    const same = violationsIn((await play(candidate)).findings).find((each) => each.invariant === invariant);
    if (same) return shrink(candidate, same);
  }
  return history;
}
