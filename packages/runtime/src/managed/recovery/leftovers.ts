/** Twins from repeated creates, and revisions that a newer one has replaced. */
import type { External, Observation } from "../kind.ts";
import { describeObject } from "../object.ts";
import { addressOf, type Contender } from "../ownership/claims.ts";
import { contendersFor, targetOf } from "../ownership/contenders.ts";
import { type LeftoverEntry, withLeftover } from "../ownership/holding.ts";
import { isAnotherIncarnation } from "../ownership/incarnation.ts";
import type { Policies } from "../policies.ts";
import type { Findings } from "../reconcile/outcome.ts";
import { emit, type Pass } from "../reconcile/pass.ts";
import { differsFromSent, madeBy } from "./attempts.ts";
import { recoveryOf, reusesIds } from "./strategies.ts";

/**
 * Looks for late twins, deletes the leftovers that are safe to delete, and reports the rest. They stay in the record
 * until they are known to be gone. `deleting` says that a later pass must look at one again.
 */
export async function clearLeftovers(
  pass: Pass,
  external: External,
  policies: Policies,
): Promise<Findings & { deleting?: boolean }> {
  const { draft, env } = pass;
  const searchAgainAt = await searchForTwins(pass, external);
  const { leftovers } = draft.record;
  if (!leftovers || !(policies.create || policies.delete)) return { wakeBy: searchAgainAt };

  const remaining: LeftoverEntry[] = [];
  const notices: string[] = [];
  let deleting = false;
  for (const leftover of leftovers) {
    // A twin was never wanted. An old revision was the object's resource, so the policy on deletion covers it.
    if (leftover.role === "superseded" && !policies.delete) continue;
    const observed = await external.read(leftover.place, leftover.id);
    if (observed?.id !== leftover.id || isHeld(pass, observed) || isAnotherIncarnation(leftover, observed)) continue;
    // Its deletion is scheduled, which is all that can be done, and it goes on showing for days.
    if (observed.rescue !== undefined) continue;
    const keptFor = await reasonToKeep(pass, external, observed, leftover);
    if (keptFor && (leftover.role === "twin" || env.kind.holdsData || draft.isDeleting)) {
      const where = leftover.place.region === draft.record.place?.region ? "" : ` in ${leftover.place.region ?? ""}`;
      notices.push(`${leftover.id}${where} was also made for this object, and is kept because ${keptFor}`);
    }
    if (!keptFor) {
      if (observed.state !== "deleting" && (await external.delete(observed)) === "kept") continue;
      await emit(
        pass,
        "Normal",
        "DeletedExternalResource",
        `Requested deletion of the ${leftover.role} ${leftover.id}`,
      );
      // What a later read found under this name might be a stranger's.
      if (reusesIds(env.kind)) continue;
      deleting = true;
    }
    remaining.push(leftover);
  }
  draft.note({ leftovers: remaining.length > 0 ? remaining : undefined });
  const lookAgainAt = remaining.length > 0 ? env.clock.now() + env.options.settleMs * (deleting ? 1 / 6 : 2) : Infinity;
  return { notices, deleting, wakeBy: Math.min(searchAgainAt, lookAgainAt) };
}

/** Notes what an earlier attempt made late, and retires the token when the window has closed. Resolves to the next time. */
async function searchForTwins(pass: Pass, external: External): Promise<number> {
  const { draft, env } = pass;
  const search = draft.record.twinSearch;
  if (!search) return Infinity;
  const closed = env.clock.now() >= search.until;
  const strangers = [...(search.strangers ?? [])];
  for (const found of await madeBy(pass, external, search)) {
    const { id, place, incarnation } = found;
    if (isHeld(pass, found) || strangers.includes(id)) continue;
    if (found.token !== search.token && (await isAnothers(pass, external, found))) continue;
    if (search.applied && differsFromSent(pass, external, found, search.applied)) {
      // An edit of the field that differs would take the evidence away.
      strangers.push(id);
      draft.note({ twinSearch: { ...search, strangers: [...strangers] } });
    } else draft.note({ leftovers: withLeftover(draft.record, { id, place, incarnation, role: "twin" }) });
  }
  if (closed) draft.note({ twinSearch: undefined });
  return closed ? Infinity : Math.min(search.until, env.clock.now() + env.options.settleMs / 3);
}

function isHeld({ draft: { record }, env: { kind } }: Pass, found: Observation): boolean {
  const { id, place = found.place } = record;
  return id !== undefined && addressOf(kind, place, id) === addressOf(kind, found.place, found.id);
}

async function reasonToKeep(
  pass: Pass,
  external: External,
  observed: Observation,
  leftover: LeftoverEntry,
): Promise<string | undefined> {
  const { draft, env } = pass;
  const { kind } = env;
  if (kind.holdsData) return "it may hold data";
  if (!recoveryOf(kind).showsMaker) return "a name does not show who made it";
  let user = (await external.userOf(observed, leftover.role)) ?? (await holderOf(pass, external, observed));
  if (!user && observed.state !== "deleting") {
    // What we know of other objects is current only up to our own last write, which may be long past.
    draft.note({ leftovers: withLeftover(draft.record, { ...leftover, checked: env.clock.now() }) });
    await draft.save();
    user = await holderOf(pass, external, observed);
  }
  return user && `${user} uses it`;
}

async function othersWith(pass: Pass, external: External, observed: Observation): Promise<Contender[]> {
  const { names, ...target } = await targetOf(pass.env.kind, external, observed);
  return contendersFor(pass, target, "current");
}

const isAnothers = async (pass: Pass, external: External, observed: Observation): Promise<boolean> =>
  (await othersWith(pass, external, observed)).some(({ standing }) => standing === "holder" || standing === "creating");

/** Any other object that has the resource, watches it or wants it. */
export async function holderOf(pass: Pass, external: External, observed: Observation): Promise<string | undefined> {
  const [other] = await othersWith(pass, external, observed);
  return other && describeObject(other.object);
}
