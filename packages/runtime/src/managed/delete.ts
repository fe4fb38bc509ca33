import { upstreamTriedCreate } from "./healing.ts";
import { type External, InProgress, type Observation } from "./kind.ts";
import { clearLeftovers, searchForTwins } from "./leftovers.ts";
import { clonedFrom, locate } from "./locate.ts";
import { externalNameOf, FINALIZER } from "./object.ts";
import { type Outcome, step } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import type { Policies } from "./policies.ts";
import { connect } from "./provider-config.ts";

/** Deletes what a deleted object holds, then lets the object go. It needs no password and creates no object. */
export async function finalize(pass: Pass, policies: Policies): Promise<Outcome> {
  const finalizers = pass.object.metadata.finalizers ?? [];
  if (!finalizers.includes(FINALIZER)) return { is: "released" };
  if (!policies.delete) return release(pass);
  await step("initialize", () => pass.loadRecord());
  if (!(await mayHoldResource(pass))) return release(pass);

  const since = Date.parse(pass.object.metadata.deletionTimestamp ?? "");
  const others = finalizers.filter((name) => name !== FINALIZER);
  if (others.length > 0) return { is: "waiting", for: `the removal of finalizer ${others.join(", ")}`, since };

  const external = await step("connect", () => connect(pass));
  const location = await step("observe", () => locate(pass, external));
  if (location.is === "unknown") return { is: "waiting", for: location.why, since, until: location.until };
  if (location.is === "found" && location.observed.id === pass.record.id) {
    pass.observed = location.observed;
    const outcome = await step("delete", () => deleteResource(pass, external, location.observed));
    if (outcome) return outcome;
  }

  // An earlier create may still land, and would then have no object.
  const deleting = await step("delete", async () => {
    await searchForTwins(pass, external);
    return clearLeftovers(pass, external);
  });
  if (deleting > 0) return { is: "waiting", for: "twins and old revisions to be deleted", since };
  const until = pass.record.twinSearch?.until;
  if (until !== undefined) return { is: "waiting", for: "any late twin of a repeated create", since, until };
  for (const notice of pass.notices) await pass.event("Warning", "LeftExternalResource", notice);
  return release(pass);
}

async function mayHoldResource(pass: Pass): Promise<boolean> {
  const { id, attempt } = pass.record;
  if (id !== undefined || attempt) return true;
  if (await clonedFrom(pass)) return false;
  // With a record but no id, every create was refused: a namesake that has appeared since is not ours.
  return !pass.hasRecord && (externalNameOf(pass.object) !== undefined || upstreamTriedCreate(pass));
}

async function deleteResource(pass: Pass, external: External, observed: Observation): Promise<Outcome | undefined> {
  const deleting = pass.record.deleting ?? { since: Date.now() };
  pass.note({ deleting });
  await pass.save();
  const waiting: Outcome = { is: "waiting", operation: "delete", for: "AWS to finish deleting", since: deleting.since };
  if (observed.state === "deleting") return waiting;
  // A setting never goes away: it is only put back.
  if (deleting.accepted && pass.env.kind.recovery === "setting") return undefined;

  try {
    if ((await external.delete(observed)) === "kept") return undefined;
  } catch (error) {
    if (error instanceof InProgress) return { ...waiting, for: error.message };
    throw error;
  }
  if (deleting.accepted) return waiting;
  pass.note({ deleting: { since: Date.now(), accepted: true } });
  await pass.save();
  await pass.event("Normal", "DeletedExternalResource", `Successfully requested deletion of ${observed.externalName}`);
  return { is: "acted" };
}

async function release(pass: Pass): Promise<Outcome> {
  const { metadata } = pass.object;
  metadata.finalizers = (metadata.finalizers ?? []).filter((name) => name !== FINALIZER);
  await pass.save();
  return { is: "released" };
}
