/** What became of a create whose outcome is unknown. */
import { mapValues } from "../../json.ts";
import { plainDesired, secretIdsOf } from "../inputs/secret-inputs.ts";
import { type External, type Observation, OWED, Refusal } from "../kind.ts";
import { ANNOTATIONS } from "../object.ts";
import { isAhead, rankOf } from "../ownership/claims.ts";
import { contendersFor, targetOf } from "../ownership/contenders.ts";
import { holdCreated, withLeftover } from "../ownership/holding.ts";
import type { Attempt } from "../ownership/record.ts";
import type { Location } from "../reconcile/locate.ts";
import { emit, type Pass } from "../reconcile/pass.ts";
import { goesByTime, isNewcomer, isSurelyOurs } from "./newcomers.ts";
import { LATEST_LANDING, recoveryOf, reservesKeys, reusesIds } from "./strategies.ts";

/** Resolves to nothing once the attempt is known to have made no resource so far. */
export async function recoverAttempt(pass: Pass, external: External, attempt: Attempt): Promise<Location | undefined> {
  const { draft, env } = pass;
  const { isAlwaysThere, showsMaker, comparesListings } = recoveryOf(env.kind);
  const { settleMs } = env.options;
  const now = env.clock.now();
  // No search for twins follows a deletion, and none could tell a newcomer's. Both wait as long as one would last.
  const outwaitsTwins = comparesListings || (draft.isDeleting && showsMaker);
  const until = attempt.at + settleMs * (outwaitsTwins ? LATEST_LANDING : 1);
  const settling = now < until;

  // The first newcomer to show may be a stranger's, with ours still on its way.
  const observed =
    settling && (isAlwaysThere || comparesListings) ? undefined : await takeWhatItMade(pass, external, attempt);
  if (observed) return { is: "recorded", observed };
  if (settling && draft.record.attempt) {
    const why = `the outcome of a create to show, before ${draft.isDeleting ? "letting go" : "trying again"}`;
    return { is: "unknown", wait: { is: "waiting", for: why, since: attempt.since, until } };
  }
  // An attempt that stayed on would keep the name from others, and take a namesake made much later for its own.
  // One whose token is spent on a resource that somebody has deleted would have every repeat refused.
  const needsToken = showsMaker && !reservesKeys(env.kind) && !env.kind.spendsTokens;
  if (!needsToken && now >= attempt.at + LATEST_LANDING * settleMs) draft.note({ attempt: undefined });
  return undefined;
}

/** The resources that the attempts with this token may have made, wherever they were sent. */
export async function madeBy(
  { env }: Pass,
  external: External,
  { token, place, key, since, elsewhere = [] }: Pick<Attempt, "token" | "place" | "key" | "since" | "elsewhere">,
): Promise<Observation[]> {
  const found: Observation[] = [];
  for (const target of [{ place, key }, ...elsewhere])
    found.push(...(await external.search({ ...target, since, token })));
  return found.filter((resource) => recoveryOf(env.kind).mayBeMadeBy(resource, token));
}

async function takeWhatItMade(pass: Pass, external: External, attempt: Attempt): Promise<Observation | undefined> {
  const { draft, env } = pass;
  const candidates: { found: Observation; contested: boolean }[] = [];
  const all = (await madeBy(pass, external, attempt)).filter((found) => isNewcomer(pass, found, attempt));
  for (const found of all) {
    const verdict = found.token === attempt.token ? "ours" : await whoseIs(pass, external, found, attempt);
    if (verdict === "undecided") return undefined;
    if (verdict !== "theirs") candidates.push({ found, contested: verdict === "contested" });
  }
  const [first, ...twins] = candidates;
  if (!first) {
    // Two objects that each kept an attempt on one name would block each other for good.
    if (all.length > 0 && reusesIds(env.kind) && !attempt.elsewhere) {
      draft.note({ attempt: undefined, passwordTaker: undefined });
    }
    return undefined;
  }
  const { found, contested } = first;
  const others = twins.map((twin) => twin.found);
  if (goesByTime(pass) && !(await isSurelyOurs(pass, external, attempt, found, others))) return undefined;
  const isStrangers = (each: Observation): boolean =>
    recoveryOf(env.kind).needsFreeKey &&
    (each.id === attempt.stranger || differsFromSent(pass, external, each, attempt.applied));
  if (isStrangers(found)) {
    // A deleted object lets go of what it cannot prove is its own.
    if (draft.isDeleting) return undefined;
    // It may be what the create was to overwrite, which is then sent again.
    if (env.kind.overwrites?.(plainDesired(pass))) return undefined;
    // An edit of the field that differs would take the evidence away.
    draft.note({ attempt: { ...attempt, stranger: found.id } });
    throw new Refusal(
      `cannot determine creation result: ${found.externalName} has taken the key "${attempt.key ?? ""}" since we ` +
        `tried to create it, but differs from the spec. If it is this object's, remove the annotation ` +
        `${ANNOTATIONS.record} and set ${ANNOTATIONS.externalName} to that id; otherwise remove only the annotation`,
    );
  }
  // If another object may have sent the request that landed, the resource may have that object's password.
  const unsure = contested ? secretIdsOf(pass) : [];
  const applied = mapValues(attempt.applied, (digest, entry) => (unsure.includes(entry) ? OWED : digest));
  holdCreated(pass, { ...attempt, applied }, found);
  // A key that an earlier try used may have gone to somebody else since.
  for (const { id, place, incarnation } of others.filter((each) => !isStrangers(each))) {
    draft.note({ leftovers: withLeftover(draft.record, { id, place, incarnation, role: "twin" }) });
  }
  await draft.save();
  await emit(pass, "Normal", "CreatedExternalResource", `Found ${found.externalName} after an interrupted create`);
  return found;
}

/** Without a token, a resource is ours only if no other object has a better reason to think the same. */
async function whoseIs(
  pass: Pass,
  external: External,
  found: Observation,
  attempt: Attempt,
): Promise<"ours" | "undecided" | "contested" | "theirs"> {
  const { draft, env } = pass;
  const others = await contendersFor(pass, await targetOf(env.kind, external, found), "current");
  const mine = rankOf(draft.object, draft.record, "creating");
  const isTheirs = others.some(
    ({ standing, rank, certain }) =>
      certain && (standing === "holder" || (standing === "creating" && isAhead(rank, mine))),
  );
  if (isTheirs) return "theirs";
  // Another object's create may be about to get its answer.
  const isSettling = env.clock.now() < attempt.at + env.options.settleMs;
  if (isSettling && others.some(({ standing, certain }) => certain && standing === "creating")) return "undecided";
  return others.some(({ standing }) => standing === "creating" || standing === "waiting") ? "contested" : "ours";
}

/** A natural key shows no maker, so the resource must at least hold each value that we sent and the spec still has. */
export function differsFromSent(pass: Pass, external: External, found: Observation, sent: Attempt["applied"]): boolean {
  const { changes, unchangeable } = external.compare(found, {
    desired: plainDesired(pass),
    applied: {},
    creating: true,
    onlyReadable: true,
  });
  return [...changes, ...unchangeable].some(({ field, applied }) => field in sent && applied[field] === sent[field]);
}
