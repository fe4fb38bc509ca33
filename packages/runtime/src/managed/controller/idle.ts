/** What tells a routine poll from work that someone waits for, from the object alone. */
import type { ManagedKind, BatchKey } from "../kind.ts";
import { ANNOTATIONS, annotation, conditionOf, externalNameOf, type ManagedObject } from "../object.ts";
import { isAtRest, type ResourceRecord } from "../ownership/record.ts";
import { owedReboot } from "../reconcile/reboot.ts";

/** Whether a provider, ours or upstream's, has dealt with all that the object asks, as far as its status shows. */
export function isIdle(object: ManagedObject, record: ResourceRecord = {}): boolean {
  const { generation, deletionTimestamp } = object.metadata;
  const synced = conditionOf(object, "Synced");
  if (deletionTimestamp !== undefined || !synced || !isAtRest(record)) return false;
  // Annotations have no generation.
  const name = externalNameOf(object);
  const requested = annotation(object, ANNOTATIONS.reconcileRequestedAt);
  const edited =
    (synced.observedGeneration ?? generation) !== generation ||
    (synced.reason === "ReconcilePaused" && annotation(object, ANNOTATIONS.paused) !== "true") ||
    (record.name !== undefined && name !== record.name && name !== record.alias) ||
    (requested !== undefined && requested !== object.status?.lastHandledReconcileAt) ||
    owedReboot(object, record) !== undefined;
  return !edited;
}

/** Where the object's next poll can share a read, if it can. */
export function batchKeyOf(
  { bulk }: ManagedKind,
  object: ManagedObject,
  record: ResourceRecord = {},
): BatchKey | undefined {
  const { id, place } = record;
  if (!bulk || id === undefined || place === undefined || !isAtRest(record)) return undefined;
  const { kind = "", name = "default" } = object.spec.providerConfigRef ?? {};
  const namespace = kind === "ProviderConfig" ? (object.metadata.namespace ?? "") : "";
  const { group, subject } = bulk.seatOf(place, id);
  return { group: [kind, namespace, name, group].filter(Boolean).join("/"), subject };
}
