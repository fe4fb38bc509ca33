/** Telling our resource from a stranger's when nothing marks it, and all that we know is when it appeared. */
import { type External, type Observation, Refusal } from "../kind.ts";
import { ANNOTATIONS } from "../object.ts";
import type { Attempt } from "../ownership/record.ts";
import { emit, type Pass } from "../reconcile/pass.ts";
import { LATEST_LANDING, recoveryOf } from "./strategies.ts";

/** How far the service's clock may be ahead of ours before we overlook what we made. */
const CLOCK_SKEW_MS = 60_000;
/** How far from our request a resource may be dated and still pass for ours, and so be deleted. */
const SAME_MOMENT_MS = 15_000;

/** A natural key is too little proof where the secret was lost, since the resource is then deleted and made again. */
export function goesByTime({ env: { kind } }: Pass): boolean {
  const { comparesListings, needsFreeKey } = recoveryOf(kind);
  return comparesListings || (needsFreeKey && kind.issues === true);
}

/** What was made after our request could have landed, as while the provider was down, is somebody else's. */
export function isNewcomer(pass: Pass, { id, createdAt = 0 }: Observation, { before = [], at }: Attempt): boolean {
  if (!goesByTime(pass)) return true;
  return !before.includes(id) && createdAt <= at + LATEST_LANDING * pass.env.options.settleMs + CLOCK_SKEW_MS;
}

/** Throws if it may be a stranger's, except that a deleted object lets go of what it cannot prove is its own. */
export async function isSurelyOurs(
  pass: Pass,
  external: External,
  attempt: Attempt,
  found: Observation,
  others: Observation[],
): Promise<boolean> {
  const doubt = await doubtAbout(external, attempt, found, others);
  if (doubt === undefined) return true;
  const appeared = `${found.externalName} has appeared since we tried to create one, but ${doubt}`;
  if (pass.draft.isDeleting) {
    await emit(pass, "Warning", "LeftExternalResource", `${appeared}. Delete any that nobody has`);
    return false;
  }
  // Once a person has deleted ours, the stranger's would be the only one, and look like ours.
  pass.draft.note({ attempt: { ...attempt, stranger: attempt.stranger ?? found.id } });
  throw new Refusal(
    `cannot determine creation result: ${appeared}. Delete any that nobody has. If one must stay, then remove the ` +
      `annotation ${ANNOTATIONS.record}`,
  );
}

async function doubtAbout(
  external: External,
  { since, at, stranger }: Attempt,
  found: Observation,
  others: Observation[],
): Promise<string | undefined> {
  const user = await external.userOf(found, "twin");
  if (user !== undefined) return `${user} uses it`;
  if (others.length > 0) return `so has another, ${others.map(({ externalName }) => externalName).join(" and ")}`;
  const { createdAt = at } = found;
  // Our request may have been slow, or it was lost and somebody made one by hand. Nothing tells the two apart.
  if (createdAt < since - SAME_MOMENT_MS || createdAt > at + SAME_MOMENT_MS) return "not at the time of our request";
  return stranger === undefined ? undefined : "it may be somebody else's";
}
