import type { OwnerReference } from "@hawser/kube";
import { pickBy } from "../../json.ts";
import { type Desired, type Observation, Refusal } from "../kind.ts";
import { groupOf } from "../object.ts";
import { keepsPasswordOf } from "../ownership/passwords.ts";
import type { Pass } from "../reconcile/pass.ts";
import { confine, describeSecret, readSecret, secretValue, writeSecret } from "../inputs/secret-access.ts";
import { isInForce } from "./deferred-secrets.ts";

export const CONNECTION_SECRET = "connection.crossplane.io/v1alpha1";

/** By name and not UID, so that an object restored from backup takes its Secret back. */
function isThisObject(pass: Pass, owner: OwnerReference): boolean {
  const self = pass.draft.owner;
  return owner.name === self.name && owner.kind === self.kind && groupOf(owner) === groupOf(self);
}

/** What the object's own connection secret holds under the first of `keys`. */
export async function publishedValue(pass: Pass, [key]: string[]): Promise<string | undefined> {
  const ref = pass.draft.object.spec.writeConnectionSecretToRef;
  if (!ref || key === undefined) return undefined;
  const secret = await readSecret(pass, confine(pass, ref));
  const controller = secret?.metadata.ownerReferences?.find((owner) => owner.controller);
  const isOwnerless = secret?.type === CONNECTION_SECRET || keepsPasswordOf(pass, secret);
  const ours = controller ? isThisObject(pass, controller) : isOwnerless;
  return ours ? secretValue(secret, key) : undefined;
}

/** Writes the values known so far. Keys are only added or changed, and a password only once it works. */
export async function publishConnection(pass: Pass, observed: Observation, desired: Desired): Promise<void> {
  if (!pass.draft.object.spec.writeConnectionSecretToRef) return;
  const details = { ...observed.connection };
  for (const { id, value, fingerprint, publishAs } of desired.secrets) {
    if (value === undefined || pass.draft.record.applied?.[id] !== fingerprint) continue;
    if (!isInForce(pass, observed, id)) continue;
    for (const key of publishAs) details[key] = value;
  }
  await writeConnection(pass, details);
}

/** Makes the connection secret, if the object names one, and sets these keys in it. */
export async function writeConnection(pass: Pass, details: Record<string, string>): Promise<void> {
  if (!pass.draft.object.spec.writeConnectionSecretToRef) return;
  const ref = confine(pass, pass.draft.object.spec.writeConnectionSecretToRef);
  const secret = await readSecret(pass, ref);
  const owners = secret?.metadata.ownerReferences ?? [];
  const controller = owners.find((owner) => owner.controller);
  if (controller && !isThisObject(pass, controller)) {
    throw new Refusal(`${describeSecret(ref)} is controlled by ${controller.kind} "${controller.name}"`);
  }
  // The Secret that we made for a generated password may double as the connection secret, and then gets no owner.
  const outlivesObject = keepsPasswordOf(pass, secret);
  if (secret && !controller && !outlivesObject && secret.type !== CONNECTION_SECRET) {
    throw new Refusal(`${describeSecret(ref)} exists and is not a connection secret`);
  }

  const values = pickBy(details, (value, key) => secretValue(secret, key) !== value);
  if ((outlivesObject || controller?.uid === pass.draft.owner.uid) && Object.keys(values).length === 0) return;
  const others = owners.filter((owner) => !isThisObject(pass, owner));
  await writeSecret(pass, ref, secret, {
    values,
    type: CONNECTION_SECRET,
    owners: outlivesObject
      ? undefined
      : [...others, { ...pass.draft.owner, controller: true, blockOwnerDeletion: true }],
  });
}
