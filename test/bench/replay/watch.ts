import { whileProgressing } from "../progress.ts";
import type { Counts } from "./account.ts";
import type { Replay } from "./client.ts";

/** Resolves to the first counts that pass `test`. Gives up only when polls have ceased. */
export const countsWhen = (replay: Replay, test: (counts: Counts) => boolean, everyMs = 50) =>
  whileProgressing({ what: "Polls", read: replay.counts, countOf: ({ polls }) => polls, everyMs }, test);
