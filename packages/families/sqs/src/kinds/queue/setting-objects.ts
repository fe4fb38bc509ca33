/** A Queue leaves a document to the QueuePolicy, or the like, that holds it. Two writers would undo each other for ever. */
import type { Context, FieldDefinition } from "@hawser/binding";
import { type ManagedObject, peerRecord } from "@hawser/runtime";
import type { QueueTypes } from "../../../generated/queue.types.ts";
import { DOCUMENT_FIELDS, documentCells, type DocumentField, DOCUMENTS } from "../../documents.ts";
import { queueIdOf } from "../../queue-url.ts";

/** By field, the object that holds it. */
export type Holders = Partial<Record<DocumentField, string>>;

/** An object that is still creating counts, since its write may have landed. One that only observes does not. */
function queueHeldBy(object: ManagedObject): string | undefined {
  const { id, place, attempt, observing } = peerRecord(object) ?? {};
  const queueUrl = (id === undefined ? attempt?.place : place)?.queueUrl;
  return queueUrl === undefined || observing ? undefined : queueIdOf(queueUrl);
}

export async function holdersOf({ spec, peers }: Context<QueueTypes>, url: string): Promise<Holders> {
  const holders: Holders = {};
  for (const field of DOCUMENT_FIELDS.filter((each) => spec[each] !== undefined)) {
    const { kind } = DOCUMENTS[field];
    const [holder] = await peers(kind, { index: queueHeldBy, key: queueIdOf(url) });
    if (holder) holders[field] = `${kind} "${holder.metadata.name}"`;
  }
  return holders;
}

export const sharedDocument = (field: DocumentField): FieldDefinition<QueueTypes> => ({
  ...documentCells[field],
  lateInit: false,
  frozen({ resource }) {
    const holder = (resource as { holders?: Holders }).holders?.[field];
    return holder && `${holder} manages it. Remove ${field} from this object`;
  },
});
