import { conditionOf, isTrue, type ManagedObject } from "./object.ts";
import { isAsBefore, type Outcome } from "./outcome.ts";
import type { Pass } from "./pass.ts";

const secondsSince = (time: string | undefined): number => Math.max(0, (Date.now() - Date.parse(time ?? "")) / 1000);

export function census(objects: Iterable<ManagedObject>): { exists: number; ready: number; synced: number } {
  const counts = { exists: 0, ready: 0, synced: 0 };
  for (const object of objects) {
    counts.exists++;
    if (isTrue(object, "Ready")) counts.ready++;
    if (isTrue(object, "Synced")) counts.synced++;
  }
  return counts;
}

export function measurePass(pass: Pass, before: ManagedObject, outcome: Outcome, seconds: number): void {
  const { host, resource } = pass.env;
  const { metadata } = before;
  const result = outcome.is === "failed" ? "error" : outcome.is === "released" ? "success" : "requeue_after";
  host.metrics.reconciled(resource, result, seconds);
  host.log.debug("reconciled", {
    kind: before.kind,
    name: metadata.name,
    namespace: metadata.namespace,
    inRound: pass.observedInRound,
    result: outcome.is,
    asBefore: isAsBefore(outcome),
  });

  if (!before.status && !pass.memory.seen)
    host.metrics.firstReconcile(resource, secondsSince(metadata.creationTimestamp));
  const wasStarting = (conditionOf(before, "Ready")?.reason ?? "Creating") === "Creating";
  if (wasStarting && isTrue(pass.stored, "Ready")) {
    host.metrics.firstReady(resource, secondsSince(metadata.creationTimestamp));
  }
  if (outcome.is === "released" && pass.stored !== before) {
    host.metrics.deleted(resource, secondsSince(metadata.deletionTimestamp));
  }

  const { settledAt } = pass.memory;
  const unedited = before.status?.observedGeneration === metadata.generation;
  if (settledAt !== undefined && unedited) {
    const idle = (Date.now() - settledAt) / 1000;
    if (outcome.is === "acted") host.metrics.drifted(resource, idle);
    else host.metrics.pollDelay(resource, Math.max(0, idle - seconds - host.options.pollMs / 1000));
  }
  pass.memory.seen = true;
  pass.memory.settledAt = outcome.is === "settled" ? Date.now() : undefined;
}
