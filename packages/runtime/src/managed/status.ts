import { isDeepStrictEqual } from "node:util";
import { type Fields, mergePatchOf, pickBy } from "../json.ts";
import { conditionsAfter, type Fault } from "./conditions.ts";
import { ANNOTATIONS, annotation, type Condition, conditionOf, type ManagedStatus, timestamp } from "./object.ts";
import type { Outcome } from "./outcome.ts";
import type { Pass } from "./pass.ts";

const MAX_MESSAGE = 4096;

/** Writes the status if it says anything new, and an event for each change that a person should see. */
export async function report(pass: Pass, outcome: Outcome, faults: Fault[]): Promise<void> {
  const before = pass.stored;
  const status = statusAfter(pass, outcome, faults);
  const patch = mergePatchOf({ ...before.status }, { ...status });
  if (!patch || (onlyVolatileChanged(pass, status) && !isDueForSync(pass))) return;
  await pass.saveStatus(patch);
  pass.memory.statusWrittenAt = Date.now();

  // Events follow changes of the stored status, so a repeated failure or a restart adds none.
  const changed = (type: string): Condition | undefined => {
    const [old, now] = [conditionOf(before, type), conditionOf(pass.stored, type)];
    return old?.reason === now?.reason && old?.message === now?.message ? undefined : now;
  };
  const synced = changed("Synced");
  if (synced && faults[0]) await pass.event("Warning", faults[0].event, synced.message ?? "");
  if (synced && outcome.is === "paused") await pass.event("Normal", "ReconciliationPaused", synced.message ?? "");
  const unseen = outcome.is === "waiting" && outcome.operation === "create" && !pass.observed;
  if (unseen && changed("Ready")) await pass.event("Normal", "PendingExternalResource", `Waiting for ${outcome.for}`);
  const warning = changed("Warning");
  if (warning) await pass.event("Warning", warning.reason, warning.message ?? "");
  if (status.lastHandledReconcileAt !== before.status?.lastHandledReconcileAt) {
    await pass.event("Normal", "ReconcileRequestHandled", "Handled the request to reconcile");
  }
}

function statusAfter(pass: Pass, outcome: Outcome, faults: Fault[]): ManagedStatus {
  const { status, metadata } = pass.stored;
  const observedGeneration = metadata.generation ?? 0;
  const conditions = new Map(status?.conditions?.map((condition) => [condition.type, condition]));
  for (const [type, next] of Object.entries(conditionsAfter(pass, outcome, faults))) {
    if (next === null) conditions.delete(type);
    if (!next) continue;
    const message = next.message && pass.redact(next.message).slice(0, MAX_MESSAGE);
    const old = conditions.get(type);
    const unchanged = old?.status === next.status && old.reason === next.reason;
    const lastTransitionTime = (unchanged ? old.lastTransitionTime : undefined) ?? timestamp(Date.now());
    conditions.set(type, { ...next, ...(message && { message }), lastTransitionTime, observedGeneration });
  }
  const requested = outcome.is === "paused" ? undefined : annotation(pass.stored, ANNOTATIONS.reconcileRequestedAt);
  return {
    ...status,
    atProvider: pass.observed?.atProvider ?? (pass.absent ? {} : (status?.atProvider ?? {})),
    conditions: [...conditions.values()],
    observedGeneration,
    ...(requested && { lastHandledReconcileAt: requested }),
  };
}

function onlyVolatileChanged(pass: Pass, status: ManagedStatus): boolean {
  const { volatile } = pass.env.kind;
  const steady = (of: ManagedStatus | undefined): Fields => ({
    ...of,
    atProvider: pickBy(of?.atProvider ?? {}, (_value, name) => !volatile.includes(name)),
  });
  return isDeepStrictEqual(steady(pass.stored.status), steady(status));
}

const isDueForSync = (pass: Pass): boolean => Date.now() - pass.memory.statusWrittenAt >= pass.env.host.options.syncMs;
