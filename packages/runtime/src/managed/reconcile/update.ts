import { createHash } from "node:crypto";
import { mapValues, messageOf, pickBy } from "../../json.ts";
import { confirmSecrets } from "../inputs/secret-inputs.ts";
import type { Applied, Change, ComparisonInput, External, Observation } from "../kind.ts";
import { OWED, Refusal } from "../kind.ts";
import type { Updating } from "../ownership/record.ts";
import { landsUntil, noteUnansweredUpdate, sendAccounted } from "../recovery/in-flight.ts";
import { deferSecrets } from "../status/deferred-secrets.ts";
import type { Result } from "./outcome.ts";
import { type Delivery, type Refused, sendInParts } from "./parts.ts";
import { emit, type Pass } from "./pass.ts";

/** Accepted updates of the same difference before we call it unsettled. */
const TRIES = 3;
const MAX_PAUSE_MS = 6 * 3_600_000;

/** No change can go further for now: each is refused, or has been accepted again and again to no effect. */
export interface Stuck {
  stuck: (Refused & { unsettled?: true })[];
}

export const fieldsOf = (changes: Change[]): string[] => changes.map(({ field }) => field);

const entriesOf = (changes: Change[]): Change["applied"] =>
  Object.assign({}, ...changes.map(({ applied }) => applied)) as Change["applied"];

const waiting = (what: string, { since }: Updating, until?: number): Result => ({
  outcome: { is: "waiting", operation: "update", for: what, since, ...(until && { until }) },
});

/** Each error once, with the fields that it holds back. */
export function describeStuck(stuck: Stuck["stuck"]): string {
  const messages = new Set(stuck.map(({ error }) => messageOf(error)));
  const described = [...messages].map((message) => {
    const alike = stuck.filter(({ error, unsettled }) => !unsettled && messageOf(error) === message);
    const fields = fieldsOf(alike.flatMap(({ changes }) => changes));
    return fields.length > 0 ? `${message} (not applied: ${fields.join(", ")})` : message;
  });
  return described.join("; ");
}

export async function update(
  pass: Pass,
  external: External,
  observed: Observation,
  input: ComparisonInput,
  changes: Change[],
): Promise<Result | Stuck> {
  const { draft, env } = pass;
  const fields = fieldsOf(changes).join(", ");
  const updating = updatingFor(pass, changes);
  const digest = updating.changes;

  const overtakes = await overtakesUntil(pass, digest, entriesOf(changes));
  if (overtakes) return waiting(`an unanswered update to settle, before changing ${fields}`, updating, overtakes);
  const shown = shownBy(pass, updating);
  if (env.clock.now() < shown) return waiting(`the change of ${fields} to show`, updating, shown);
  const unsettled = unsettledOf(pass, updating, changes);
  const due = changes.filter((change) => !unsettled[0]?.changes.includes(change));
  if (due.length === 0) return { stuck: unsettled };

  const entries = entriesOf(due);
  await confirmSecrets(
    pass,
    input.desired.secrets.filter(({ id }) => id in entries),
  );
  // Owed until AWS accepts it, so that a value we cannot read back is never assumed.
  const owed = { ...draft.record.applied, ...mapValues(entries, () => OWED) };
  draft.note({ updating, applied: owed, ...(!landsUntil(pass) && { inFlight: undefined }) });
  // This also stops a pass that works from an outdated object.
  await draft.confirm();

  const { accepted, refused, waitsFor } = await sendAccounted(pass, digest, () =>
    deliver(pass, digest, due, (part) => external.update(observed, input, part)),
  );
  if (waitsFor !== undefined) {
    // The clock runs from the first step, but no step is a try that must be given time to show.
    draft.note({ updating: { ...updating, tries: Math.max(1, updating.tries), at: 0 } });
    const problems = refused.length > 0 ? [{ step: "update" as const, message: describeStuck(refused) }] : [];
    return { ...waiting(waitsFor, updating), problems };
  }
  if (accepted.length === 0) return { stuck: [...refused, ...unsettled] };

  noteAccepted(pass, updating, accepted, due);
  deferSecrets(pass, observed, input.desired, Object.keys(entriesOf(accepted)));
  await draft.save();
  const sent = fieldsOf(accepted).join(", ");
  await emit(pass, "Normal", "UpdatedExternalResource", `Successfully requested an update of ${sent}`);
  // The resource may now be busy for long, and only then is the rest tried again and shown in the condition.
  if (refused.length > 0) await emit(pass, "Warning", "CannotUpdateExternalResource", describeStuck(refused));
  return { outcome: { is: "acted" } };
}

/** Other changes begin a new count. What has been sent and not finished is still to be. */
function updatingFor({ draft, env }: Pass, changes: Change[]): Updating {
  const digest = createHash("sha256")
    .update(JSON.stringify(changes.map(({ field, applied }) => [field, applied])))
    .digest("base64url")
    .slice(0, 8);
  const last = draft.record.updating;
  if (last?.changes === digest) return last;
  const now = env.clock.now();
  return { since: now, at: now, changes: digest, tries: 0, sent: last?.finished ? undefined : last?.sent };
}

function noteAccepted({ draft, env }: Pass, updating: Updating, accepted: Change[], due: Change[]): void {
  const at = env.clock.now();
  const { since, changes, tries, sent = [], finished } = updating;
  const refused = fieldsOf(due.filter((change) => !accepted.includes(change)));
  // A retry of what will not settle is no reason for another last step, which may be a reboot.
  const isRetry = tries >= TRIES && accepted.every(({ field }) => !updating.refused?.includes(field));
  draft.note({
    applied: pickBy({ ...draft.record.applied, ...entriesOf(accepted) }, (value) => value !== undefined) as Applied,
    updating: {
      ...{ since: tries === 0 ? at : since, at, changes, tries: tries + 1 },
      sent: [...new Set([...sent, ...fieldsOf(accepted)])],
      refused: refused.length > 0 ? refused : undefined,
      finished: isRetry ? finished : undefined,
    },
  });
}

/** Trying the parts of a request takes many calls. If none was accepted, that is believed for a poll's length. */
async function deliver(
  { memory, env }: Pass,
  digest: string,
  changes: Change[],
  send: (part: Change[]) => Promise<void>,
): Promise<Delivery> {
  const last = memory.refusals;
  const now = env.clock.now();
  let request = "";
  const delivery = await sendInParts(changes, send, (error) => {
    request = [digest, ...fieldsOf(changes), messageOf(error)].join();
    return last?.request === request && now < last.until ? last.refused : undefined;
  });
  const { accepted, refused, waitsFor } = delivery;
  if (accepted.length > 0 || waitsFor !== undefined || request === "") memory.refusals = undefined;
  else if (refused !== last?.refused) memory.refusals = { request, refused, until: now + env.options.pollMs };
  return delivery;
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

/** The last accepted update is given until then to show. */
function shownBy({ env: { kind, options } }: Pass, { at, tries }: Updating): number {
  if (tries === 0) return -Infinity;
  return at + (kind.staleReads ? options.settleMs : ((tries < TRIES ? tries : 1) * options.settleMs) / 6);
}

/** The changes that several accepted updates have not made, during the ever longer pause before the next. */
function unsettledOf({ env }: Pass, { at, tries, refused = [] }: Updating, all: Change[]): Stuck["stuck"] {
  const pauseMs = Math.min(MAX_PAUSE_MS, Math.max(env.options.pollMs, 600_000) * 2 ** (tries - TRIES));
  const changes = all.filter(({ field }) => !refused.includes(field));
  if (tries < TRIES || env.clock.now() >= at + pauseMs || changes.length === 0) return [];
  const error = new Refusal(
    `${fieldsOf(changes).join(", ")} still differs after ${tries} updates that AWS accepted. ` +
      "Retries are slowed down until the spec changes",
  );
  return [{ changes, error, unsettled: true }];
}
