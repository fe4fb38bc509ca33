import { setTimeout as sleep } from "node:timers/promises";
import { now } from "../arithmetic.ts";
import type { Counts } from "./account.ts";
import type { Replay } from "./client.ts";

const STALL_MS = 3 * 60_000;

/** Resolves to the first counts that pass `test`. Gives up only when polls have ceased. */
export async function countsWhen(replay: Replay, test: (counts: Counts) => boolean, everyMs = 50) {
  let [polls, movedAt] = [0, now()];
  for (;;) {
    const counts = await replay.counts();
    if (test(counts)) return counts;
    if (counts.polls > polls) [polls, movedAt] = [counts.polls, now()];
    if (now() - movedAt > STALL_MS) throw new Error(`Polls have ceased, at ${JSON.stringify(counts)}.`);
    await sleep(everyMs);
  }
}
