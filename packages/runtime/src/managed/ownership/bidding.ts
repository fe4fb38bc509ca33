/**
 * Rule 1: how an object wins a resource. It stores a bid in its own record, and only then looks at the current records
 * of the others. Of two that bid at once, at least one therefore sees the other, and they cannot both win.
 */
import { discardPasswords, plainDesired } from "../inputs/secret-inputs.ts";
import { Conflict, type CreatePlan, type External, type Observation } from "../kind.ts";
import { ANNOTATIONS, describeObject } from "../object.ts";
import { onlyObserves } from "../policies.ts";
import type { Found } from "../reconcile/locate.ts";
import type { Result } from "../reconcile/outcome.ts";
import { emit, type Pass } from "../reconcile/pass.ts";
import { LATEST_LANDING, recoveryOf, reservesKeys, reusesIds } from "../recovery/strategies.ts";
import { addressOf, blockerOf, type Contender, isInherited, rankOf, seniorHolderOf, type Target } from "./claims.ts";
import { contendersFor, type Freshness, targetOf, watchContender } from "./contenders.ts";
import { dropResource, followResource, holdAdopted } from "./holding.ts";
import { checkRoomForRecord, type Claim } from "./record.ts";

/** Makes the record say that the object holds, or observes, what was found. Resolves to a result if it may not. */
export async function secureHold(pass: Pass, external: External, found: Found): Promise<Result | undefined> {
  const { draft, env } = pass;
  const { observed } = found;
  if (onlyObserves(draft.object)) {
    await take(pass, external, found);
    if (!draft.record.observing) draft.note({ observing: true });
    return undefined;
  }

  const target = await targetOf(env.kind, external, observed);
  const isHeld = found.is === "recorded" && !draft.record.observing;
  const blocker = isHeld ? await defend(pass, target) : await bid(pass, target);
  if (blocker) return giveWay(pass, blocker, observed.externalName);
  await take(pass, external, found);
  if (!isHeld) draft.note({ observing: undefined, adopted: env.clock.now() });
  return undefined;
}

/** Two records can name one resource: after a restore from backup, or from before this rule. The junior gives it up. */
async function defend(pass: Pass, target: Target): Promise<Contender | undefined> {
  const { draft } = pass;
  // AWS has led us to another id, which takes the place of ours only if nobody holds it.
  if (target.id !== draft.record.id) {
    return (await contendersFor(pass, target, "current")).find(({ standing }) => standing === "holder");
  }
  // Cheap enough for every poll. Giving up cannot be undone, so that takes a current answer.
  if (!seniorHolderOf(draft.object, draft.record, await contendersFor(pass, target, "cached"))) return undefined;
  const senior = seniorHolderOf(draft.object, draft.record, await contendersFor(pass, target, "current"));
  if (!senior) return undefined;
  dropResource(pass);
  draft.note({ claim: claimOn(target) });
  return senior;
}

async function bid(pass: Pass, target: Target): Promise<Contender | undefined> {
  const { draft } = pass;
  const claim = { ...claimOn(target), inherited: isInherited(draft.object, draft.record) || undefined };
  const rank = rankOf(draft.object, draft.record, "bidder");
  let blocker = blockerOf(rank, await contendersFor(pass, target, "cached"));
  if (!blocker) {
    checkRoomForRecord(draft.object);
    draft.note({ claim: { ...claim, bidding: true } });
    await draft.save();
    const contenders = await contendersFor(pass, target, "current");
    blocker = blockerOf(rank, contenders);
    // A junior bidder may have looked before we bid, so our bid stands until it has won or withdrawn.
    if (!blocker) return contenders.find(({ standing }) => standing === "bidder");
  }
  draft.note({ claim: blocker.standing === "holder" ? claimOn(target) : claim });
  return blocker;
}

const claimOn = ({ id, place, account }: Target): Claim => ({ id, place, account });

export function withdrawClaim({ draft }: Pass): void {
  if (draft.record.claim) draft.note({ claim: undefined });
}

async function take(pass: Pass, external: External, { is, observed }: Found): Promise<void> {
  const { draft } = pass;
  const { id: left, attempt, observing } = draft.record;
  if (is === "recorded") {
    withdrawClaim(pass);
    followResource(pass, observed);
    return;
  }
  // A password generated for a create that never happened would otherwise be published as this resource's.
  if (left === undefined && !attempt) await discardPasswords(pass);
  holdAdopted(pass, observed, await external.account());
  if (left === undefined || observing) return;
  const message = `The external name now points at ${observed.id}; ${left} is no longer managed`;
  draft.note({ observing: onlyObserves(draft.object) || undefined, adopted: pass.env.clock.now() });
  await draft.save();
  await emit(pass, "Warning", "LeftExternalResource", message);
}

/** A holder keeps its name while its resource is absent, so that no other object's create can take its place. */
export async function checkNameIsFree(
  pass: Pass,
  external: External,
  { place, key }: CreatePlan,
  freshness: Freshness,
): Promise<Result | undefined> {
  const { draft, env } = pass;
  // AWS itself keeps two creates of one natural key apart, so those are spared the cost of a current answer.
  const applies =
    freshness === "cached" ? reservesKeys(env.kind) : reusesIds(env.kind) || recoveryOf(env.kind).comparesListings;
  if (key === undefined || !applies) return undefined;
  const all = await contendersFor(pass, { id: key, place, account: await external.account() }, freshness);
  // Where it may be another account, AWS is the better judge: it refuses a name that is taken.
  const contenders = all.filter(({ certain }) => certain);
  const { object, record } = draft;
  const held =
    record.id !== undefined &&
    !record.observing &&
    record.place &&
    addressOf(env.kind, record.place, record.name ?? "");
  const isHolder = held === addressOf(env.kind, place, key);
  // A junior holder that is being deleted may have a delete on its way to this name.
  const isLeaving = (other: Contender): boolean =>
    other.standing === "holder" && other.object.metadata.deletionTimestamp !== undefined;
  const underWay = contenders.find((other) => ["creating", "bidder"].includes(other.standing) || isLeaving(other));
  const blocker = isHolder
    ? seniorHolderOf(object, record, contenders)
    : blockerOf(rankOf(object, record, "bidder"), contenders);
  const other = blocker ?? underWay;
  return other && giveWay(pass, other, key);
}

async function giveWay(pass: Pass, blocker: Contender, name: string): Promise<Result> {
  const { draft, env } = pass;
  await watchContender(pass, blocker);
  const other = describeObject(blocker.object);
  if (blocker.standing !== "holder") {
    // The jitter parts two objects that each gave way to the other.
    const delayMs = (env.options.settleMs / 30) * (1 + Math.random());
    const what = `${other}, which also names ${name}, to take it or give way`;
    const [, began] = blocker.rank;
    const isRecent = env.clock.now() - began < LATEST_LANDING * env.options.settleMs;
    const isBrief = blocker.standing === "bidder" || (blocker.standing === "creating" && isRecent);
    return {
      outcome: { is: "waiting", for: what, behind: other, ...(isBrief ? { delayMs } : { since: draft.createdAt }) },
    };
  }
  const message = `${name} is held by ${other}, so this object leaves it alone. ${howToResolve(other)}`;
  return { lacking: "foreign", outcome: { is: "failed", step: "hold", message, conflict: "HeldByAnotherObject" } };
}

const howToResolve = (holder: string): string =>
  "For a resource of its own, give this object another name in AWS. To only read that one, set its " +
  `managementPolicies to [Observe]. To take it over, set those of ${holder} to [Observe]`;

export const howToImport = ({ externalName }: Observation): string =>
  `To manage it with this object, set the annotation ${ANNOTATIONS.externalName} to ${externalName}`;

/** A spec may ask to overwrite a stranger's resource, but never one that another object has or is about to have. */
export async function mayOverwrite(pass: Pass, external: External, taken: Observation): Promise<boolean> {
  const { kind } = pass.env;
  if (!kind.overwrites?.(plainDesired(pass))) return false;
  const others = await contendersFor(pass, await targetOf(kind, external, taken), "current");
  return others.every(({ standing }) => standing === "observer" || standing === "waiting");
}

/** What to tell an object whose natural key is taken. Importing is no way out if another object has the resource. */
export async function clashWith(pass: Pass, external: External, taken: Observation, key = ""): Promise<Conflict> {
  const { kind, uniqueBy, mustBeUnset } = pass.env.kind;
  const clash = mustBeUnset
    ? `the ${kind} of ${taken.externalName} is already set, and not by this object`
    : `another ${kind} with ${uniqueBy ?? "the id"} "${key}" exists, and this object did not create it`;
  const contenders = await contendersFor(pass, await targetOf(pass.env.kind, external, taken), "cached");
  const holder = contenders.find(({ standing }) => standing === "holder" || standing === "creating");
  if (!holder) return new Conflict("NameTaken", `${clash}. ${howToImport(taken)}`);
  const advice = mustBeUnset
    ? "there can be only one, so put both specs in that object"
    : `for a resource of its own, give this object another ${uniqueBy ?? "parent"}`;
  return new Conflict("HeldByAnotherObject", `${clash}. It is held by ${describeObject(holder.object)}: ${advice}`);
}
