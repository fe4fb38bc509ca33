import { createHmac, hash, randomInt } from "node:crypto";
import type { Desired, External, Observation, SecretInput } from "../kind.ts";
import { discardPassword, keepPassword, storePassword } from "../ownership/passwords.ts";
import { StaleObject } from "../reconcile/outcome.ts";
import type { Pass } from "../reconcile/pass.ts";
import { publishedValue } from "../status/connection.ts";
import { confine, readSecret, readSecretKey, rereadSecretKey, type SecretKeyRef } from "./secret-access.ts";
import { type SecretSource, secretSourcesOf } from "./secret-sources.ts";

const ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const PASSWORD_LENGTH = 27;

/** The spec without its secrets: enough to find, observe and delete a resource. */
export function plainDesired(pass: Pass): Desired {
  const { forProvider, initProvider = {} } = pass.draft.object.spec;
  return { forProvider, initProvider, secrets: [] };
}

/** What the secrets are for: a new resource, one that may be updated, or one that may not. */
export type SecretUse = "create" | "maintain" | "read";

/** The spec with its secret values, and a message for each that is missing. */
export async function desiredWithSecrets(
  pass: Pass,
  use: SecretUse,
): Promise<{ desired: Desired; missing: string[]; notices: string[] }> {
  const { draft } = pass;
  const secrets: SecretInput[] = [];
  const missing: string[] = [];
  const notices: string[] = [];
  for (const source of allSourcesOf(pass)) {
    const { ref, generated, ...input } = source;
    const field = `${input.at.join(".")}SecretRef`;
    let found = await readSecretKey(pass, ref);
    // Once the create is over, AWS would never hear of a new value that only initProvider asks for.
    const needed = !input.initialOnly || use === "create" || draft.record.creating !== undefined;
    if (found.value === undefined && generated && needed && use !== "read") {
      const password = await passwordFor(pass, source, use);
      if (password !== undefined) await storePassword(pass, ref, found.secret, password);
      found = await readSecretKey(pass, ref);
    } else if (found.secret && found.value !== undefined && (use === "create" || draft.hasRecord)) {
      await keepPassword(pass, ref, found.secret, generated);
    }

    const { value, secret } = found;
    if (value !== undefined) pass.redactor.hide(value);
    else if (needed && !generated) missing.push(`${field}: ${found.missing}`);
    else if (needed && draft.record.created === undefined) {
      notices.push(`${found.missing}, and an adopted resource keeps the password it has`);
    } else if (needed) {
      missing.push(
        `${field}: ${found.missing}, and a password in use is never generated again. Put it, or a new one, there`,
      );
    }
    const fingerprint = value === undefined ? "" : fingerprintOf(secret?.metadata.uid ?? "", value);
    secrets.push({ ...input, value, fingerprint });
  }
  await recogniseRestoredSecrets(pass, secrets);
  return { desired: { ...plainDesired(pass), secrets }, missing, notices };
}

/** A new password would lock out whoever uses the old one, and some services cannot take one at all. */
async function passwordFor(pass: Pass, { id, publishAs }: SecretSource, use: SecretUse): Promise<string | undefined> {
  const { applied = {}, created } = pass.draft.record;
  // A Secret lost by accident is refilled with the password in use, if we still have it.
  const inUse = applied[id] ? await publishedValue(pass, publishAs) : undefined;
  const isFirst = use === "create" || (created !== undefined && !(id in applied));
  return inUse ?? (isFirst ? generatePassword() : undefined);
}

/** Before secrets are sent. A cache that lags would undo the change that another replica has just made. */
export async function confirmSecrets(pass: Pass, secrets: SecretInput[]): Promise<void> {
  for (const { id, ref } of allSourcesOf(pass)) {
    const sent = secrets.find((secret) => secret.id === id);
    if (sent && sent.value !== (await rereadSecretKey(pass, ref))) throw new StaleObject("a Secret has changed");
  }
}

/** For an object that goes and leaves its resource. */
export async function keepPasswords(pass: Pass): Promise<void> {
  for (const { ref, generated } of allSourcesOf(pass)) {
    const secret = ref.namespace && ref.name ? await readSecret(pass, ref) : undefined;
    // Only an owner reference puts a password at risk.
    const isOwned = secret?.metadata.ownerReferences?.some(({ uid }) => uid === pass.draft.owner.uid);
    if (secret && isOwned) await keepPassword(pass, ref, secret, generated);
  }
}

/** For an object whose resource is deleted, or was never made. */
export async function discardPasswords(pass: Pass): Promise<void> {
  if (pass.draft.record.passwordTaker === undefined) return;
  const output = pass.draft.object.spec.writeConnectionSecretToRef;
  for (const ref of inputSecretsOf(pass).filter(({ name, namespace }) => name && namespace)) {
    const isOutput = output?.name === ref.name && confine(pass, output).namespace === ref.namespace;
    await discardPassword(pass, ref, isOutput);
  }
}

const allSourcesOf = ({ draft, env }: Pass): SecretSource[] => secretSourcesOf(draft.object, env.kind.secrets);

export const inputSecretsOf = (pass: Pass): SecretKeyRef[] => allSourcesOf(pass).map(({ ref }) => ref);

/** Their entries in the record's `applied`. */
export const secretIdsOf = (pass: Pass): string[] => allSourcesOf(pass).map(({ id }) => id);

function generatePassword(): string {
  return Array.from({ length: PASSWORD_LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

/**
 * Tells whether a value changed without letting a reader of the object test guesses: the key is the Secret's UID,
 * which only a reader of the Secret knows. The first half says which Secret that was.
 */
export function fingerprintOf(secretUid: string, value: string): string {
  const which = hash("sha256", secretUid, "base64url").slice(0, 6);
  return `${which}.${createHmac("sha256", secretUid).update(value).digest("base64url").slice(0, 12)}`;
}

const sourceOf = (fingerprint: string): string | undefined => fingerprint.split(".")[0];

/** A Secret restored from backup has a new UID. If it holds the password that we published, nothing is owed. */
async function recogniseRestoredSecrets(pass: Pass, secrets: SecretInput[]): Promise<void> {
  // An accepted password is published only once it works, so until then the published one is the old one.
  if (pass.draft.record.updating ?? pass.draft.record.deferred) return;
  for (const { id, value, fingerprint, publishAs } of secrets) {
    const recorded = pass.draft.record.applied?.[id];
    if (!recorded || value === undefined || sourceOf(recorded) === sourceOf(fingerprint)) continue;
    if ((await publishedValue(pass, publishAs)) === value) {
      pass.draft.note({ applied: { ...pass.draft.record.applied, [id]: fingerprint } });
    }
  }
}

/** Fingerprints from two Secrets cannot be compared. Where the resource can be asked, a value that it has is not owed. */
export async function recogniseHeldSecrets(
  { draft }: Pass,
  external: External,
  observed: Observation,
  { secrets }: Desired,
): Promise<void> {
  if (!external.holdsSecret || observed.state !== "ready") return;
  for (const { id, value, fingerprint, initialOnly } of secrets) {
    const { applied } = draft.record;
    if (!applied || value === undefined || initialOnly) continue;
    if (sourceOf(applied[id] ?? "") === sourceOf(fingerprint)) continue;
    if (await external.holdsSecret(observed, { id, value })) draft.note({ applied: { ...applied, [id]: fingerprint } });
  }
}
