import { createHash } from "node:crypto";
import { mapValues, pickBy } from "../json.ts";
import {
  type Applied,
  type Basis,
  type Change,
  type External,
  InProgress,
  type Observation,
  OWED,
  Refusal,
} from "./kind.ts";
import type { Outcome } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import type { ResourceRecord } from "./record.ts";

/** Accepted updates of the same difference before we call it unsettled. */
const TRIES = 3;
const MAX_PAUSE_MS = 6 * 3_600_000;

/** How long the `tries`th update gets to show before it is sent again. */
function pauseAfter(pass: Pass, tries: number): number {
  if (tries < TRIES) return (tries * pass.settleMs) / 6;
  return Math.min(MAX_PAUSE_MS, Math.max(pass.env.host.options.pollMs, 600_000) * 2 ** (tries - TRIES));
}

export async function update(
  pass: Pass,
  external: External,
  observed: Observation,
  basis: Basis,
  changes: Change[],
): Promise<Outcome> {
  const fields = changes.map(({ field }) => field).join(", ");
  const digest = createHash("sha256")
    .update(JSON.stringify(changes.map(({ field, applied }) => [field, applied])))
    .digest("base64url")
    .slice(0, 8);
  const now = Date.now();
  const last = pass.record.updating;
  const updating = last?.changes === digest ? last : { since: now, at: now, changes: digest, tries: 0 };

  const until = updating.at + pauseAfter(pass, updating.tries);
  if (now < until) {
    const gaveUp = updating.tries >= TRIES && now >= updating.at + pauseAfter(pass, 1);
    if (gaveUp) {
      throw new Refusal(
        `${fields} still differs after ${updating.tries} updates that AWS accepted. ` +
          "Retries are slowed down until the spec changes",
      );
    }
    const wake = updating.tries >= TRIES ? updating.at + pauseAfter(pass, 1) : until;
    return {
      is: "waiting",
      operation: "update",
      for: `the change of ${fields} to show`,
      since: updating.since,
      until: wake,
    };
  }

  // Owed until AWS accepts it, so that a value we cannot read back is never assumed. Being conditional, this write
  // also stops a pass that works from an outdated spec.
  const entries = Object.assign({}, ...changes.map(({ applied }) => applied)) as Change["applied"];
  const owed = { ...pass.record.applied, ...mapValues(entries, () => OWED) };
  pass.note({ updating, applied: owed });
  await pass.save();

  try {
    await external.update(observed, basis, changes);
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    // The clock runs from the first step, but no step is a try that must be given time to show.
    pass.note({ updating: { ...updating, tries: Math.max(1, updating.tries), at: 0 } });
    return { is: "waiting", operation: "update", for: error.message, since: updating.since };
  }

  const accepted = Date.now();
  const since = updating.tries === 0 ? accepted : updating.since;
  const applied = pickBy({ ...owed, ...entries }, (value) => value !== undefined) as Applied;
  pass.note({ updating: { since, at: accepted, changes: digest, tries: updating.tries + 1 }, applied });
  await pass.save();
  await pass.event("Normal", "UpdatedExternalResource", `Successfully requested an update of ${fields}`);
  return { is: "acted" };
}

/** The last step of an update, such as a reboot. Resolves to nothing when none is needed. */
export async function finishUpdate(
  pass: Pass,
  external: External,
  observed: Observation,
  basis: Basis,
  updating: NonNullable<ResourceRecord["updating"]>,
): Promise<Outcome | undefined> {
  // The step may delete what a new id replaces, so that id must be stored first.
  await pass.save();
  try {
    if (!(await external.finishUpdate(observed, basis))) return undefined;
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    return { is: "waiting", operation: "update", for: error.message, since: updating.since };
  }
  pass.note({ updating: { ...updating, finished: true } });
  await pass.save();
  return { is: "acted" };
}
