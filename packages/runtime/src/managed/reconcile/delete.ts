/** Deletes what a deleted object holds, then lets the object go. */
import { connect } from "../inputs/provider-config.ts";
import { discardPasswords, keepPasswords } from "../inputs/secret-inputs.ts";
import { releaseUsage, USAGE_RELEASED } from "../inputs/usage.ts";
import { type External, InProgress, type Observation } from "../kind.ts";
import { externalNameOf, FINALIZER, hasFinalizer } from "../object.ts";
import { secureHold } from "../ownership/bidding.ts";
import { isInherited } from "../ownership/claims.ts";
import { provesIncarnation } from "../ownership/incarnation.ts";
import { checkMayDelete } from "../ownership/successors.ts";
import type { Policies } from "../policies.ts";
import { landsUntil, noteIfUnanswered, noteUnansweredUpdate, sendAccounted } from "../recovery/in-flight.ts";
import { clearLeftovers } from "../recovery/leftovers.ts";
import { recoveryOf, reusesIds } from "../recovery/strategies.ts";
import { upstreamTriedCreate } from "../recovery/upstream-creates.ts";
import { type Found, locate } from "./locate.ts";
import { combine, proceed, type Release, type Result, step, type Waiting } from "./outcome.ts";
import { emit, type Pass } from "./pass.ts";

/** The garbage collector's own. It may be waiting for our usage, so waiting for it would deadlock. */
const COLLECTOR_FINALIZERS = ["foregroundDeletion", "orphan"];
const DELETE = "delete";

/** It needs no password, and makes no object but the usage. */
export async function finalize(pass: Pass, policies: Policies): Promise<Result> {
  const { draft } = pass;
  if (!hasFinalizer(draft.object)) return release(pass, "never-held");
  if (!policies.delete) {
    await step("delete", () => keepPasswords(pass));
    return release(pass, "policy");
  }
  await step("initialize", () => draft.loadRecord());
  if (!mayHoldResource(pass)) return release(pass, "never-held", { discardPasswords: true });

  const others = draft.object.metadata.finalizers?.filter(
    (name) => ![FINALIZER, ...COLLECTOR_FINALIZERS].includes(name),
  );
  if (others?.length) return waiting(pass, `the removal of finalizer ${others.join(", ")}`);
  return connect(pass, (external) => deleteAll(pass, external, policies));
}

function mayHoldResource({ draft }: Pass): boolean {
  const { id, attempt, leftovers, twinSearch } = draft.record;
  if ((id ?? attempt ?? leftovers ?? twinSearch) !== undefined) return true;
  // Otherwise it only waited, or every create was refused: a namesake that has appeared since is not ours.
  if (!isInherited(draft.object, draft.record)) return false;
  return (externalNameOf(draft.object) ?? draft.record.name) !== undefined || upstreamTriedCreate(draft.object);
}

async function deleteAll(pass: Pass, external: External, policies: Policies): Promise<Result> {
  const { draft, env } = pass;
  const location = await step("observe", () => locate(pass, external));
  if (location.is === "unknown") return waiting(pass, location.wait.for, location.wait.until);
  const isFound = location.is === "recorded" || location.is === "named";
  const main = isFound ? await step("delete", () => deleteIfHeld(pass, external, location)) : "gone";
  if (typeof main === "object") return main;

  // An earlier create may still land, and would then have no object.
  const { deleting, ...cleared } = await step("delete", () => clearLeftovers(pass, external, policies));
  return proceed(cleared, async () => {
    if (deleting) return waiting(pass, "twins and old revisions to be deleted");
    const { twinSearch, leftovers, id, attempt } = draft.record;
    if (twinSearch) return waiting(pass, "any late twin of a repeated create", twinSearch.until);
    // While we hold the name, no other object makes a namesake for a late request to hit.
    const landing = reusesIds(env.kind) ? await lastRequestLandsUntil(pass) : undefined;
    if (landing) return waiting(pass, "an unanswered request to settle, before freeing the name", landing);

    for (const notice of cleared.notices ?? []) await emit(pass, "Warning", "LeftExternalResource", notice);
    // A resource that vanished may live on as a restore, and a lost create may have made one. Both have the password.
    const deletedAll =
      main === "gone" && !leftovers && !attempt && (id === undefined || draft.record.deleting !== undefined);
    const why = location.is === "replaced" ? "replaced" : main;
    return release(pass, why, { discardPasswords: deletedAll && location.is !== "replaced" });
  });
}

/** Resolves to a result while there is more to do. */
async function deleteIfHeld(pass: Pass, external: External, found: Found): Promise<Result | "gone" | "left"> {
  const { draft } = pass;
  const { observed } = found;
  // An object never takes a resource over only to delete it.
  if (found.is === "named" && !isInherited(draft.object, draft.record)) {
    const { id } = draft.record;
    if (id === undefined) return "gone";
    const message = `The external name points at ${observed.id}, which this object never held; that and ${id} are left`;
    await emit(pass, "Warning", "LeftExternalResource", message);
    return "left";
  }
  const stopped = await secureHold(pass, external, found);
  if (stopped) return draft.record.claim?.bidding ? stopped : "left";
  const result = await deleteResource(pass, external, observed).catch((error: unknown) =>
    proceed({}, () => step("delete", () => Promise.reject(error as Error))),
  );
  return typeof result === "object" ? combine({ observed }, result) : result;
}

async function deleteResource(
  pass: Pass,
  external: External,
  observed: Observation,
): Promise<Result | "gone" | "left"> {
  const { draft, env } = pass;
  const earlier = draft.record.deleting;
  const deleting = earlier ?? { since: env.clock.now() };
  const wait: Waiting = { is: "waiting", operation: "delete", for: "AWS to finish deleting", since: deleting.since };
  if (observed.state === "deleting") {
    draft.note({ deleting: { ...deleting, accepted: true } });
    return { outcome: wait };
  }
  if (deleting.accepted && recoveryOf(env.kind).isAlwaysThere) return "gone";
  if (deleting.accepted && !provesIncarnation(env.kind, draft.record, observed)) {
    // This is a read that lags, or a namesake made since. Neither needs a second delete.
    if (["creating", "busy"].includes(observed.state)) {
      // Some kinds show a delete under way as they show any other work.
      return { outcome: { ...wait, for: `AWS, which reports "${observed.detail ?? observed.state}"` } };
    }
    const until = deleting.since + env.options.settleMs;
    if (env.clock.now() < until) return { outcome: { ...wait, until } };
    const message = `AWS accepted the delete of ${observed.externalName}, so the one that it now shows is left alone`;
    await emit(pass, "Warning", "LeftExternalResource", message);
    return "left";
  }

  const landing = reusesIds(env.kind) ? await lastRequestLandsUntil(pass) : undefined;
  // A setting is always there, so a late update would undo its reset. A late put would make the resource again.
  if (landing && !earlier && (recoveryOf(env.kind).isAlwaysThere || env.kind.upserts)) {
    return waiting(pass, "an unanswered update to settle, before deleting", landing);
  }
  draft.note({ deleting });
  await draft.confirm();
  try {
    const answer = await sendAccounted(pass, DELETE, async () => {
      await checkMayDelete(pass, external, observed);
      return external.delete(observed);
    });
    if (answer === "kept") return "left";
  } catch (error) {
    if (error instanceof InProgress) return { outcome: { ...wait, for: error.message } };
    throw error;
  }
  if (deleting.accepted) return { outcome: wait };
  await draft.persist(() => draft.note({ deleting: { since: env.clock.now(), accepted: true } }));
  await emit(pass, "Normal", "DeletedExternalResource", `Successfully requested deletion of ${observed.externalName}`);
  return { outcome: { is: "acted" } };
}

/** Notes the object's last update or delete if that got no answer, and resolves to when none can land any more. */
async function lastRequestLandsUntil(pass: Pass): Promise<number | undefined> {
  const { deleting } = pass.draft.record;
  if (!deleting) await noteUnansweredUpdate(pass);
  else if (!deleting.accepted) await noteIfUnanswered(pass, DELETE, []);
  return landsUntil(pass);
}

function waiting({ draft }: Pass, what: string, until?: number): Result {
  const since = Date.parse(draft.object.metadata.deletionTimestamp ?? "");
  return { outcome: { is: "waiting", for: what, since, ...(until && { until }) } };
}

async function release(pass: Pass, why: Release, options: { discardPasswords?: boolean } = {}): Promise<Result> {
  const { draft, env, memory } = pass;
  if (options.discardPasswords) await step("delete", () => discardPasswords(pass));
  draft.removeFinalizer();
  await draft.save();
  // Last, since the config may go with the usage, and a pass that had to be repeated would need it.
  await releaseUsage(env, draft.stored.metadata);
  memory.usage = USAGE_RELEASED;
  return { outcome: { is: "released", why } };
}
