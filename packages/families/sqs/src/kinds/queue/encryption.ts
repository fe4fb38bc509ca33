/** A queue is encrypted with SQS's own key or with one in KMS, and never with both. */
import type { Sides, UpdateContext } from "@hawser/binding";
import { asFields, Refusal } from "@hawser/runtime";
import type { QueueTypes } from "../../../generated/queue.types.ts";

export function checkEncryption({ kmsMasterKeyId, sqsManagedSseEnabled }: QueueTypes["parameters"]): void {
  if (kmsMasterKeyId && sqsManagedSseEnabled)
    throw new Refusal("kmsMasterKeyId cannot be used while sqsManagedSseEnabled is true; remove one of them");
}

export function switchEncryption({ want, have, changed, request }: UpdateContext<QueueTypes>): void {
  checkEncryption(want);
  const attributes = asFields(request.Attributes);
  if (attributes.SqsManagedSseEnabled !== "true") return;
  const key = changed.has("kmsMasterKeyId") ? want.kmsMasterKeyId : have.kmsMasterKeyId;
  if (!key) return;
  // Asking for SQS's key ends one that this object never set. Only removing the field must not.
  if (want.sqsManagedSseEnabled) attributes.KmsMasterKeyId = "";
  else attributes.SqsManagedSseEnabled = "false";
}

export const needsKey = ({ spec, have }: Sides<QueueTypes>): string | undefined =>
  (spec.kmsMasterKeyId ?? have.kmsMasterKeyId) ? undefined : "it applies only to a queue with a kmsMasterKeyId";
