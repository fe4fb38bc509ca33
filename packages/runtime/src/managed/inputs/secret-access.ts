/** The one door to Secrets, so that the namespace rule and the cache hold for every caller. */
import { type OwnerReference, SECRETS } from "@hawser/kube";
import type { Secret } from "../../cluster/index.ts";
import { mapValues } from "../../json.ts";
import { Refusal } from "../kind.ts";
import type { Pass } from "../reconcile/pass.ts";

export interface SecretRef {
  name: string;
  namespace?: string | undefined;
}

export interface SecretKeyRef extends SecretRef {
  key: string;
}

/** A ref in a namespaced object's spec always means the object's own namespace. */
export const confine = <T extends SecretRef>(pass: Pass, ref: T): T => ({
  ...ref,
  namespace: pass.draft.object.metadata.namespace ?? ref.namespace,
});

export const describeSecret = (ref: SecretRef): string => `Secret ${ref.namespace ?? ""}/${ref.name}`;

function locate({ name, namespace }: SecretRef): { name: string; namespace: string } {
  if (!name || !namespace) throw new Refusal(`a reference to Secret "${name}" lacks its name or namespace`);
  return { name, namespace };
}

export function readSecret(pass: Pass, ref: SecretRef): Promise<Secret | undefined> {
  return pass.env.secrets.get(locate(ref), pass.memory.subscriber);
}

export function secretValue(secret: Secret | undefined, key: string): string | undefined {
  const encoded = secret?.data && Object.hasOwn(secret.data, key) ? secret.data[key] : undefined;
  return encoded ? Buffer.from(encoded, "base64").toString() : undefined;
}

export async function readSecretKey(
  pass: Pass,
  ref: SecretKeyRef,
): Promise<{ secret: Secret | undefined; value: string | undefined; missing: string }> {
  const secret = await readSecret(pass, ref);
  const missing = `${describeSecret(ref)} ${secret ? `has no value under key "${ref.key}"` : "does not exist"}`;
  return { secret, value: secretValue(secret, ref.key), missing };
}

/** As the API server has it now. */
export async function rereadSecretKey(pass: Pass, ref: SecretKeyRef): Promise<string | undefined> {
  pass.env.secrets.forget(locate(ref));
  return (await readSecretKey(pass, ref)).value;
}

export interface SecretContent {
  /** Null removes a key. */
  values: Record<string, string | null>;
  owners?: OwnerReference[] | undefined;
  annotations?: Record<string, string> | undefined;
  type?: string;
}

/** Adds `content` to a Secret as we read it, or creates it. Fails if someone else got there first. */
export async function writeSecret(
  pass: Pass,
  ref: SecretRef,
  existing: Secret | undefined,
  { values, owners: ownerReferences, annotations, type = "Opaque" }: SecretContent,
): Promise<void> {
  const { client, secrets } = pass.env;
  const key = locate(ref);
  const data = mapValues(values, (value) => value && Buffer.from(value).toString("base64"));
  const metadata = { ...(ownerReferences && { ownerReferences }), ...(annotations && { annotations }) };
  try {
    const written = existing
      ? await client.mergePatch<Secret>(SECRETS, key, {
          metadata: { resourceVersion: existing.metadata.resourceVersion, ...metadata },
          data,
        })
      : await client.create<Secret>(SECRETS, {
          apiVersion: "v1",
          kind: "Secret",
          metadata: { ...key, ...metadata },
          type,
          data: data as Record<string, string>,
        });
    secrets.remember(written, pass.memory.subscriber);
  } catch (error) {
    secrets.forget(key);
    throw error;
  }
}

/** Fails if the Secret has changed since we read it. */
export async function deleteSecret({ env }: Pass, ref: SecretRef, { metadata }: Secret): Promise<void> {
  const key = locate(ref);
  const { uid, resourceVersion } = metadata;
  try {
    await env.client.delete(SECRETS, key, { preconditions: { uid, resourceVersion } });
  } finally {
    env.secrets.forget(key);
  }
}
