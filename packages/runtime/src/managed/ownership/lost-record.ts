/**
 * Rule 4: losing the annotations is not losing the resource. `kubectl replace` drops them and the finalizer, but keeps
 * the status, which has a copy of the record.
 */
import { asText } from "../../json.ts";
import { ANNOTATIONS, annotate, annotation, externalNameOf, hasFinalizer, timestamp } from "../object.ts";
import type { ManagedObject } from "../object.ts";
import { ownerOf, peerRecord, recordIn, type ResourceRecord, writeRecord } from "./record.ts";

/** A person who lets go removes the record, and leaves the other marks of our work that a tool would have dropped. */
function wasLetGo(object: ManagedObject, { created, attempt }: ResourceRecord): boolean {
  // Damaged, or another object's that a tool has applied over it.
  if (annotation(object, ANNOTATIONS.record) !== undefined) return false;
  if (created === undefined && !attempt) return hasFinalizer(object);
  if (annotation(object, ANNOTATIONS.createPending) === undefined) return false;
  return hasFinalizer(object) || annotation(object, ANNOTATIONS.createSucceeded) === timestamp(created ?? 0);
}

/** A record that the status has no copy of yet, and the older `copy` that it had instead. */
export interface UncopiedRecord {
  text: string;
  copy: string | undefined;
}

/** What to remember of this version of an object. It runs for every event, so it looks only at the record's owner. */
export function uncopiedRecordOf(
  object: ManagedObject,
  before: UncopiedRecord | undefined,
): UncopiedRecord | undefined {
  const [text, copy] = [annotation(object, ANNOTATIONS.record), object.status?.record];
  if (!text?.includes(`"${ownerOf(object)}"`)) return before;
  return text === copy ? undefined : { text, copy };
}

function lostRecordOf(object: ManagedObject, lastSeen?: UncopiedRecord): ResourceRecord | undefined {
  // Memory is newer than the status, unless another replica has written that since.
  const remembered = lastSeen?.copy === object.status?.record ? lastSeen?.text : undefined;
  const record = recordIn(remembered, object) ?? recordIn(object.status?.record, object);
  return record && !wasLetGo(object, record) ? record : undefined;
}

/** Another object's record as its next pass will have it, so that a resource is never free in between. */
export const survivingRecordOf = (object: ManagedObject): ResourceRecord | undefined =>
  peerRecord(object) ?? lostRecordOf(object);

/** For an object with no record of its own. Puts a lost one back, with the annotations that follow from it. */
export function restoreLostRecord(
  object: ManagedObject,
  lastSeen: UncopiedRecord | undefined,
): ResourceRecord | undefined {
  const record = lostRecordOf(object, lastSeen);
  if (!record) return undefined;
  const { name, created, attempt } = record;
  const pending = attempt?.at ?? created;
  writeRecord(object, record);
  if (name !== undefined && externalNameOf(object) === undefined) annotate(object, ANNOTATIONS.externalName, name);
  if (pending !== undefined) annotate(object, ANNOTATIONS.createPending, timestamp(pending));
  if (created !== undefined) annotate(object, ANNOTATIONS.createSucceeded, timestamp(created));
  return record;
}

/** For an object that was replaced before its status had a copy of the record: the id that a provider last showed. */
export function nameLeftInStatus(object: ManagedObject): string | undefined {
  const hasRecord = (annotation(object, ANNOTATIONS.record) ?? object.status?.record) !== undefined;
  return hasRecord || hasFinalizer(object) ? undefined : asText(object.status?.atProvider?.id);
}

/** What `status.record` should hold. A copy is replaced only by a whole record of the object's own, or let go with it. */
export function recordCopyOf(object: ManagedObject): string | undefined {
  const [text, copy] = [annotation(object, ANNOTATIONS.record), object.status?.record];
  const copied = text === undefined ? recordIn(copy, object) : undefined;
  if (copied && wasLetGo(object, copied)) return undefined;
  return text !== copy && recordIn(text, object) ? text : copy;
}
