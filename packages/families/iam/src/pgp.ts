/** With a `pgpKey`, a new secret goes into the status encrypted, and not into the connection secret. */
import {
  byHook,
  type Context,
  createOnly,
  fromCreate,
  type FromCreate,
  type KindTypes,
  writeOnly,
} from "@hawser/binding";
import { type Fields, messageOf, Refusal } from "@hawser/runtime";

type WithKey = KindTypes & { parameters: { pgpKey?: string | undefined } };
type SecretOf<T extends WithKey> = (response: Fields, context: Context<T>) => string;

/** The key is base64 as Terraform takes it, or armoured. The library is large, so it loads on first use. */
export async function encrypt(pgpKey: string, text: string): Promise<{ message: string; fingerprint: string }> {
  const pgp = await import("openpgp");
  const key = await (pgpKey.includes("-----BEGIN PGP")
    ? pgp.readKey({ armoredKey: pgpKey })
    : pgp.readKey({ binaryKey: Buffer.from(pgpKey, "base64") }));
  if (key.isPrivate()) throw new Error("it is a private key");
  const message = await pgp.createMessage({ binary: Buffer.from(text) });
  const encrypted = (await pgp.encrypt({ message, encryptionKeys: key.toPublic(), format: "binary" })) as Uint8Array;
  return { message: Buffer.from(encrypted).toString("base64"), fingerprint: key.getFingerprint() };
}

const ADVICE = "Give the public key itself, as `gpg --export <id> | base64` prints it";

export function refuseKeybase<P extends WithKey["parameters"]>(parameters: P): P {
  if (parameters.pgpKey?.trim().startsWith("keybase:"))
    throw new Refusal(`pgpKey names a Keybase user, and the provider fetches no keys from other sites. ${ADVICE}`);
  return parameters;
}

/** For before the create: a key that failed afterwards would lose the secret. */
export async function checkPgpKey({ pgpKey }: WithKey["parameters"]): Promise<void> {
  if (pgpKey === undefined) return;
  await encrypt(pgpKey, "").catch((error: unknown) => {
    throw new Refusal(`pgpKey cannot be used to encrypt: ${messageOf(error)}. ${ADVICE}`);
  });
}

export const pgpKey = { create: byHook, read: writeOnly, update: createOnly } as const;

export const inClear = <T extends WithKey>(secretOf: SecretOf<T>): FromCreate<T> =>
  fromCreate<T>((response, context) => (context.spec.pgpKey === undefined ? secretOf(response, context) : undefined));

export const encrypted = <T extends WithKey>(secretOf: SecretOf<T>): FromCreate<T> =>
  fromCreate<T>(async (response, context) => {
    const key = context.spec.pgpKey;
    return key && (await encrypt(key, secretOf(response, context))).message;
  });

export const fingerprint = <T extends WithKey>(): FromCreate<T> =>
  fromCreate<T>(async (_response, { spec }) => spec.pgpKey && (await encrypt(spec.pgpKey, "")).fingerprint);
