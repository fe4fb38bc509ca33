import { createHash } from "node:crypto";
import { mapValues, pickBy } from "../../json.ts";
import { confirmSecrets } from "../inputs/secret-inputs.ts";
import type { Applied, Change, ComparisonInput, External, Observation } from "../kind.ts";
import { InProgress, OWED, Refusal } from "../kind.ts";
import type { ResourceRecord } from "../ownership/record.ts";
import { landsUntil, noteUnansweredUpdate, sendAccounted } from "../recovery/in-flight.ts";
import type { Result } from "./outcome.ts";
import { emit, type Pass } from "./pass.ts";

type Updating = NonNullable<ResourceRecord["updating"]>;

/** Accepted updates of the same difference before we call it unsettled. */
const TRIES = 3;
const MAX_PAUSE_MS = 6 * 3_600_000;

const waiting = (what: string, { since }: Updating, until?: number): Result => ({
  outcome: { is: "waiting", operation: "update", for: what, since, ...(until && { until }) },
});

export async function update(
  pass: Pass,
  external: External,
  observed: Observation,
  input: ComparisonInput,
  changes: Change[],
): Promise<Result> {
  const { draft, env } = pass;
  const fields = changes.map(({ field }) => field).join(", ");
  const digest = createHash("sha256")
    .update(JSON.stringify(changes.map(({ field, applied }) => [field, applied])))
    .digest("base64url")
    .slice(0, 8);
  const entries = Object.assign({}, ...changes.map(({ applied }) => applied)) as Change["applied"];
  const now = env.clock.now();
  const last = draft.record.updating;
  const updating = last?.changes === digest ? last : { since: now, at: now, changes: digest, tries: 0 };

  const overtakes = await overtakesUntil(pass, digest, entries);
  if (overtakes) return waiting(`an unanswered update to settle, before changing ${fields}`, updating, overtakes);
  const pause = pauseAfterLastTry(pass, updating, fields);
  if (pause) return pause;

  await confirmSecrets(
    pass,
    input.desired.secrets.filter(({ id }) => id in entries),
  );
  // Owed until AWS accepts it, so that a value we cannot read back is never assumed.
  const owed = { ...draft.record.applied, ...mapValues(entries, () => OWED) };
  draft.note({ updating, applied: owed, ...(!landsUntil(pass) && { inFlight: undefined }) });
  // This also stops a pass that works from an outdated object.
  await draft.confirm();

  try {
    await sendAccounted(pass, digest, () => external.update(observed, input, changes));
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    // The clock runs from the first step, but no step is a try that must be given time to show.
    draft.note({ updating: { ...updating, tries: Math.max(1, updating.tries), at: 0 } });
    return waiting(error.message, updating);
  }

  const accepted = env.clock.now();
  const since = updating.tries === 0 ? accepted : updating.since;
  const applied = pickBy({ ...owed, ...entries }, (value) => value !== undefined) as Applied;
  draft.note({ updating: { since, at: accepted, changes: digest, tries: updating.tries + 1 }, applied });
  await draft.save();
  await emit(pass, "Normal", "UpdatedExternalResource", `Successfully requested an update of ${fields}`);
  return { outcome: { is: "acted" } };
}

/**
 * A new value sent while an old one may still land could be overwritten by it, and for a password no read would show
 * that. Resolves to the time until which that is so. Sending the same values again is safe.
 */
async function overtakesUntil(pass: Pass, digest: string, entries: Change["applied"]): Promise<number | undefined> {
  await noteUnansweredUpdate(pass);
  const { inFlight } = pass.draft.record;
  const overlaps = inFlight?.request !== digest && inFlight?.entries.some((entry) => entry in entries);
  return overlaps ? landsUntil(pass) : undefined;
}

/** Gives the last accepted update time to show. Throws once several have not. */
function pauseAfterLastTry({ env }: Pass, updating: Updating, fields: string): Result | undefined {
  const { settleMs, pollMs } = env.options;
  const { at, tries } = updating;
  const now = env.clock.now();
  const shown = at + ((tries < TRIES ? tries : 1) * settleMs) / 6;
  if (now < shown) return waiting(`the change of ${fields} to show`, updating, shown);
  if (tries < TRIES || now >= at + Math.min(MAX_PAUSE_MS, Math.max(pollMs, 600_000) * 2 ** (tries - TRIES))) {
    return undefined;
  }
  throw new Refusal(
    `${fields} still differs after ${tries} updates that AWS accepted. Retries are slowed down until the spec changes`,
  );
}

/** The last step of an update, such as a reboot. Resolves to nothing when none is needed. */
export async function finishUpdate(
  { draft }: Pass,
  external: External,
  observed: Observation,
  input: ComparisonInput,
  updating: Updating,
): Promise<Result | undefined> {
  // The step may delete what a new id replaces, so that id must be stored first.
  await draft.save();
  try {
    if (!(await external.finishUpdate(observed, input))) return undefined;
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    return waiting(error.message, updating);
  }
  draft.note({ updating: { ...updating, finished: true } });
  await draft.save();
  return { outcome: { is: "acted" } };
}
