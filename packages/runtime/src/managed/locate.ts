import { isDeepStrictEqual } from "node:util";
import { peersOf } from "./groups.ts";
import { findLostByUpstream } from "./healing.ts";
import { type External, type Observation, type Place, Refusal } from "./kind.ts";
import { ANNOTATIONS, annotate, externalNameOf } from "./object.ts";
import { describeObject, holdAdopted, holdCreated, madeBy, TWIN_WINDOW, withLeftover } from "./ownership.ts";
import type { Pass } from "./pass.ts";
import { type Attempt, isAtRest, ownerOf, peerRecord, readRecord } from "./record.ts";
import { plainDesired } from "./secret-inputs.ts";
import { differsInEarnest } from "./status.ts";

export type Location =
  | { is: "found"; observed: Observation }
  | { is: "absent" }
  /** An empty answer that proves nothing yet. */
  | { is: "unknown"; why: string; since: number; until: number };

/** Finds the object's resource, and brings the draft's record in line with what is found. */
export async function locate(pass: Pass, external: External): Promise<Location> {
  const { attempt } = pass.record;
  if (attempt) {
    await checkAccount(pass, external);
    const until = attempt.at + waitForOutcome(pass);
    const settling = Date.now() < until;
    // A setting is there whether or not our request has landed, so finding it proves nothing.
    const recovered =
      settling && pass.env.kind.recovery === "setting" ? undefined : await recover(pass, external, attempt);
    if (recovered) return { is: "found", observed: recovered };
    const why = `the outcome of a create to show, before ${pass.isDeleting ? "letting go" : "trying again"}`;
    if (settling) return { is: "unknown", why, since: attempt.since, until };
  }

  const observed = (await followExternalName(pass, external)) ?? (await readHeld(pass, external));
  if (observed) return { is: "found", observed };
  if (!pass.hasRecord) return findLostByUpstream(pass, external);

  const { created, deleting } = pass.record;
  if (created !== undefined && !deleting?.accepted && Date.now() < created + pass.settleMs) {
    return { is: "unknown", why: "the new resource to appear", since: created, until: created + pass.settleMs };
  }
  return { is: "absent" };
}

/**
 * No search for twins follows a deletion, so it waits as long as that would have lasted. But a name alone shows no
 * maker, and the longer we waited the likelier it would be that we delete a namesake made since.
 */
function waitForOutcome({ isDeleting, settleMs, env: { kind } }: Pass): number {
  const recognisable = kind.recovery === "token" || kind.recovery === "key";
  return settleMs * (isDeleting && recognisable ? 1 + TWIN_WINDOW : 1);
}

/** Credentials for another account see nothing, or a namesake. Neither may pass for news of our resource. */
async function checkAccount(pass: Pass, external: External): Promise<void> {
  const recorded = pass.record.account;
  const current = recorded === undefined ? undefined : await external.account();
  if (current === undefined || current === recorded) return;
  throw new Refusal(
    `the resource is in account ${recorded}, but the ProviderConfig now leads to account ${current}. ` +
      `Point it back, or remove the annotation ${ANNOTATIONS.record} to let go of that resource`,
  );
}

async function recover(pass: Pass, external: External, attempt: Attempt): Promise<Observation | undefined> {
  const [first, ...twins] = await madeBy(pass, external, attempt);
  if (!first) return undefined;
  if (pass.env.kind.recovery === "key" && !looksLikeOurs(pass, external, first, attempt)) {
    // A deleted object lets go of what it cannot prove is its own.
    if (pass.isDeleting) return undefined;
    throw new Refusal(
      `cannot determine creation result: ${first.externalName} has taken the key "${attempt.key ?? ""}" since we ` +
        `tried to create it, but differs from the spec. If it is this object's, remove the annotation ` +
        `${ANNOTATIONS.record} and set ${ANNOTATIONS.externalName} to that id; otherwise remove only the annotation`,
    );
  }
  holdCreated(pass, attempt, first);
  for (const { id, place } of twins) pass.note({ leftovers: withLeftover(pass.record, { id, place, role: "twin" }) });
  await pass.save();
  await pass.event("Normal", "CreatedExternalResource", `Found ${first.externalName} after an interrupted create`);
  return first;
}

/** A natural key shows no maker, so the resource must at least hold each value that we sent and the spec still has. */
function looksLikeOurs(pass: Pass, external: External, found: Observation, attempt: Attempt): boolean {
  const { changes, unchangeable } = external.compare(found, {
    desired: plainDesired(pass),
    applied: {},
    creating: true,
  });
  return ![...changes, ...unchangeable].some(
    ({ field, applied }) => field in attempt.applied && applied[field] === attempt.applied[field],
  );
}

/** An external name that the record does not know wins over the record, if it names a resource. */
async function followExternalName(pass: Pass, external: External): Promise<Observation | undefined> {
  const { record, env } = pass;
  const name = externalNameOf(pass.object);
  if (name === undefined || name === record.name || name === record.alias) return undefined;

  const place = env.kind.placeOf(plainDesired(pass), name);
  const named = await external.read(place, name);
  if (!named) return undefined;
  if (named.id === record.id && isDeepStrictEqual(place, record.place)) {
    pass.note({ alias: name });
    return named;
  }
  // A namesake on its way out blocks the name, but is nothing to adopt.
  if (named.state === "deleting") return named;
  holdAdopted(pass, named, await external.account());
  if (record.id !== undefined) {
    await pass.save();
    await pass.event(
      "Warning",
      "LeftExternalResource",
      `The external name now points at ${named.id}; ${record.id} is no longer managed`,
    );
  }
  return named;
}

async function readHeld(pass: Pass, external: External): Promise<Observation | undefined> {
  const { id, place, name, alias } = pass.record;
  if (id === undefined || place === undefined) return undefined;
  await checkAccount(pass, external);
  const observed = (await confirmInRound(pass, external, place, id)) ?? (await external.read(place, id));
  if (!observed) return undefined;

  const given = externalNameOf(pass.object);
  if (observed.id !== id) pass.note({ id: observed.id });
  if (observed.id !== id && observed.externalName !== name) {
    // AWS has replaced the resource under us, as a blue/green switchover does.
    pass.note({ name: observed.externalName, alias: alias ?? name });
    if (given === undefined || given === name) annotate(pass.object, ANNOTATIONS.externalName, observed.externalName);
  } else if (given === undefined) annotate(pass.object, ANNOTATIONS.externalName, observed.externalName);
  else if (given !== name && given !== alias) {
    const message =
      `the external name "${given}" names no resource, and this object still holds ${observed.externalName}. ` +
      "Restore the annotation, or make a new object for a new resource";
    pass.problems.push({ step: "observe", message });
  }
  return observed;
}

/** A shared answer can only confirm what the status already says. Any news, absence above all, takes a read of our own. */
async function confirmInRound(
  pass: Pass,
  external: External,
  place: Place,
  id: string,
): Promise<Observation | undefined> {
  const { round } = pass.occasion;
  if (!round || pass.isDeleting || !isAtRest(pass.record)) return undefined;
  const observed = await external.readInRound?.(place, id, round);
  const known = pass.stored.status?.atProvider;
  pass.observedInRound =
    observed?.id === id && observed.state === "ready" && !differsInEarnest(pass, known, observed.atProvider);
  return pass.observedInRound ? observed : undefined;
}

/** The object whose manifest this one was copied from, when the copy's external name would share its resource. */
export async function clonedFrom(pass: Pass): Promise<string | undefined> {
  const { copied } = readRecord(pass.object);
  const name = externalNameOf(pass.object);
  if (!copied || name === undefined || (name !== copied.record.name && name !== copied.record.alias)) return undefined;
  const original = (await peersOf(pass.env, pass.env.kind.kind, { index: ownerOf, key: copied.owner }))[0];
  return original && peerRecord(original)?.id !== undefined ? describeObject(original) : undefined;
}
