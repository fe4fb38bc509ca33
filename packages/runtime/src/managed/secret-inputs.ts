import { createHmac, hash, randomInt } from "node:crypto";
import { asText, blocksAt, isFields } from "../json.ts";
import { publishedValue } from "./connection.ts";
import type { Desired, SecretField, SecretInput } from "./kind.ts";
import type { Pass } from "./pass.ts";
import { confine, readSecretKey, type SecretKeyRef, writeSecret } from "./secret-access.ts";

const ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const PASSWORD_LENGTH = 27;

interface Source extends Omit<SecretInput, "value" | "fingerprint"> {
  ref: SecretKeyRef;
  generated: boolean;
}

/** The spec without its secrets: enough to find, observe and delete a resource. */
export function plainDesired(pass: Pass): Desired {
  const { forProvider, initProvider = {} } = pass.object.spec;
  return { forProvider, initProvider, secrets: [] };
}

/**
 * The spec with its secret values, and a message for each that is missing.
 * A password is generated only for a resource that we create: an adopted one keeps its own.
 */
export async function desiredWithSecrets(
  pass: Pass,
  { generate }: { generate: boolean },
): Promise<{ desired: Desired; missing: string[] }> {
  const secrets: SecretInput[] = [];
  const missing: string[] = [];
  for (const source of pass.env.kind.secrets.flatMap((field) => sourcesOf(pass, field))) {
    const { ref, generated, ...input } = source;
    let found = await readSecretKey(pass, ref);
    // Once the create is over, AWS would never hear of a new value that only initProvider asks for.
    const needed = !input.initialOnly || pass.record.id === undefined || pass.record.creating !== undefined;
    if (found.value === undefined && generated && generate && needed) {
      // A Secret lost by accident is refilled with the password in use, if we still have it.
      const inUse = pass.record.applied?.[input.id] ? await publishedValue(pass, input.publishAs) : undefined;
      const values = { [ref.key]: inUse ?? generatePassword() };
      await writeSecret(pass, ref, found.secret, { values, owners: found.secret ? undefined : [pass.owner] });
      found = await readSecretKey(pass, ref);
    }
    const { value, secret } = found;
    if (value !== undefined) pass.sensitive.add(value);
    else if (needed && generated)
      pass.notices.push(`${found.missing}, and an adopted resource keeps the password it has`);
    else if (needed) missing.push(`${input.at.join(".")}SecretRef: ${found.missing}`);
    const fingerprint = value === undefined ? "" : fingerprintOf(secret?.metadata.uid ?? "", value);
    secrets.push({ ...input, value, fingerprint });
  }
  await recogniseRestoredSecrets(pass, secrets);
  return { desired: { ...plainDesired(pass), secrets }, missing };
}

export const inputSecretsOf = (pass: Pass): SecretKeyRef[] =>
  pass.env.kind.secrets.flatMap((field) => sourcesOf(pass, field).map(({ ref }) => ref));

function sourcesOf(pass: Pass, field: SecretField): Source[] {
  const { forProvider, initProvider } = pass.object.spec;
  const name = field.path.at(-1) ?? "";
  const byPlace = new Map<string, Source>();
  const itemKeys = new Map<string, string | undefined>();
  for (const section of [forProvider, initProvider]) {
    for (const { block, at: parent } of blocksAt(section, field.path.slice(0, -1))) {
      const at = [...parent, name];
      const place = at.join(".");
      const item = itemKeys.get(place) ?? (field.itemKey && asText(block[field.itemKey]));
      itemKeys.set(place, item);
      const ref = block[`${name}SecretRef`];
      if (!isFields(ref) || byPlace.has(place)) continue;
      byPlace.set(place, {
        id: item ? [...parent.slice(0, -1), item, name].join(".") : place,
        at,
        ref: confine(pass, ref as unknown as SecretKeyRef),
        publishAs: field.publishAs.map((key) => key.replace("#", parent.at(-1) ?? "")),
        initialOnly: section !== forProvider,
        generated: field.generatedBy !== undefined && forProvider[field.generatedBy] === true,
      });
    }
  }
  return [...byPlace.values()];
}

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

/** A Secret restored from backup has a new UID. If it holds the password that we published, nothing is owed. */
async function recogniseRestoredSecrets(pass: Pass, secrets: SecretInput[]): Promise<void> {
  const which = (fingerprint: string): string | undefined => fingerprint.split(".")[0];
  for (const { id, value, fingerprint, publishAs } of secrets) {
    const recorded = pass.record.applied?.[id];
    if (!recorded || value === undefined || which(recorded) === which(fingerprint)) continue;
    if ((await publishedValue(pass, publishAs)) === value) {
      pass.note({ applied: { ...pass.record.applied, [id]: fingerprint } });
    }
  }
}
