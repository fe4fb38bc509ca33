/**
 * Rule 5: a password that we generated lasts as long as the resource that takes it. Its Secret has no owner, since the
 * garbage collector cannot tell a deleted resource from an orphaned one. An annotation lists the takers of each key
 * instead, and a key goes when its last taker has been deleted.
 */
import type { Secret } from "../../cluster/index.ts";
import { deleteSecret, readSecret, writeSecret } from "../inputs/secret-access.ts";
import type { SecretContent, SecretKeyRef, SecretRef } from "../inputs/secret-access.ts";
import { ANNOTATIONS, hasFinalizer } from "../object.ts";
import type { Pass } from "../reconcile/pass.ts";
import { takerName, takersIn, takersOfKey, withoutTaker, withTaker } from "./password-takers.ts";
import { ownerOf } from "./record.ts";

/** It stands for one resource, so an object that lets go of that and makes another gets a new one. */
function takerOf({ draft }: Pass): string {
  const { uid = "", resourceVersion = "" } = draft.stored.metadata;
  if (draft.record.passwordTaker === undefined) draft.note({ passwordTaker: `${uid.slice(0, 8)}-${resourceVersion}` });
  draft.addFinalizer();
  return takerName(draft.stored, draft.record);
}

/** Whether the Secret holds a generated password of this object's, and so must have no owner. */
export function keepsPasswordOf({ draft }: Pass, secret: Secret | undefined): boolean {
  const prefix = `${ownerOf(draft.stored)}#`;
  return Object.values(takersIn(secret) ?? {}).some((list) => list.some((taker) => taker.startsWith(prefix)));
}

export async function storePassword(
  pass: Pass,
  ref: SecretKeyRef,
  secret: Secret | undefined,
  password: string,
): Promise<void> {
  const isOurs = !secret || takersIn(secret) !== undefined || ownership(pass, secret) !== undefined;
  const values = { [ref.key]: password };
  await writeSecret(pass, ref, secret, isOurs ? { values, ...listed(pass, ref, secret, takerOf(pass)) } : { values });
}

/**
 * Lists the object's resource as a taker of a password that is already there. A Secret that provider-upjet-aws or an
 * earlier release made has the object as its owner, which ends here.
 */
export async function keepPassword(pass: Pass, ref: SecretKeyRef, secret: Secret, generated: boolean): Promise<void> {
  const takers = takersIn(secret);
  const owned = ownership(pass, secret);
  const isGenerated = owned === "owner" || takersOfKey(takers, ref.key).length > 0 || (generated && (owned ?? takers));
  if (!isGenerated) return;
  const taker = takerOf(pass);
  if (!owned && takersOfKey(takers, ref.key).includes(taker)) return;
  // Without its finalizer the object may be gone already, and nothing would take it off the list again.
  if (!hasFinalizer(pass.draft.stored)) await pass.draft.save();
  await writeSecret(pass, ref, secret, { values: {}, ...listed(pass, ref, secret, taker) });
}

/** `controller` means that it is the object's connection secret as well. */
function ownership({ draft }: Pass, secret: Secret): "owner" | "controller" | undefined {
  const owner = secret.metadata.ownerReferences?.find(({ uid }) => uid === draft.owner.uid);
  return owner && (owner.controller ? "controller" : "owner");
}

function listed(
  { draft }: Pass,
  { key }: SecretKeyRef,
  secret: Secret | undefined,
  taker: string,
): Omit<SecretContent, "values"> {
  return {
    annotations: { [ANNOTATIONS.passwordTakers]: JSON.stringify(withTaker(takersIn(secret), key, taker)) },
    owners: secret?.metadata.ownerReferences?.filter(({ uid }) => uid !== draft.owner.uid),
  };
}

/** For a resource that is deleted, or was never made. `isOutput` says that the other keys are its connection details. */
export async function discardPassword(pass: Pass, ref: SecretRef, isOutput: boolean): Promise<void> {
  const { draft } = pass;
  const taker = takerName(draft.stored, draft.record);
  const secret = await readSecret(pass, ref);
  const before = takersIn(secret);
  if (!secret || !before || !Object.values(before).flat().includes(taker)) return;

  const after = withoutTaker(before, taker);
  const unused = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  const isEmpty = isOutput || Object.keys(secret.data ?? {}).every((key) => unused.includes(key));
  if (isEmpty && Object.keys(after).length === 0) return deleteSecret(pass, ref, secret);
  const values = Object.fromEntries(unused.map((key) => [key, null]));
  await writeSecret(pass, ref, secret, {
    values,
    annotations: { [ANNOTATIONS.passwordTakers]: JSON.stringify(after) },
  });
}
