import { parseDuration } from "../../duration.ts";
import { ANNOTATIONS, annotation } from "../object.ts";
import type { Result } from "../reconcile/outcome.ts";
import type { Pass } from "../reconcile/pass.ts";
import { deadlineOf } from "../status/timeouts.ts";

const POLL_JITTER = 0.05;
/** Keeps a tiny poll annotation from turning into a hot loop. */
const MIN_POLL_MS = 1000;
/** The longer an operation has taken, the less often it is worth asking: after this share of the time so far. */
const PATIENCE = 1 / 4;
const WAIT_MS = { min: 500, max: 30_000 };

function pollInterval(pass: Pass): number {
  const asked = parseDuration(annotation(pass.draft.stored, ANNOTATIONS.pollInterval) ?? "") ?? 0;
  const interval = asked > 0 ? Math.max(asked, MIN_POLL_MS) : pass.env.options.pollMs;
  return interval * (1 + POLL_JITTER * (2 * Math.random() - 1));
}

/** How long until the next pass, in ms. `retryMs` is the backoff of a pass that had a fault. */
export function nextPassIn(pass: Pass, { outcome, wakeBy = Infinity }: Result, retryMs: number | undefined): number {
  const now = pass.env.clock.now();
  const delays = [retryMs ?? pollInterval(pass), wakeBy - now];
  if (outcome.is === "waiting") {
    const { since = now, delayMs = (now - since) * PATIENCE } = outcome;
    delays.push(Math.min(WAIT_MS.max, Math.max(WAIT_MS.min, delayMs)), (outcome.until ?? Infinity) - now);
  }
  const deadline = deadlineOf(pass);
  if (deadline && deadline.at > now) delays.push(deadline.at - now);
  return Math.max(0, Math.min(...delays));
}
