/** moto cannot import key material. This unwraps it and keeps a digest; encryption goes on with moto's own. */
import { constants, createDecipheriv, generateKeyPairSync, hash, privateDecrypt } from "node:crypto";
import type { KeyPairKeyObjectResult } from "node:crypto";
import type { KMS } from "@aws-sdk/client-kms";
import { AwsError, type Mends } from "@hawser/stand-in";
import { type Key, keyToWrite, type Kms, type State, unsupported } from "./state.ts";

/** By size. Each is slow to make, so all accounts share it. */
const pairs = new Map<number, KeyPairKeyObjectResult>();

function pairOf(bits: number): KeyPairKeyObjectResult {
  const pair = pairs.get(bits) ?? generateKeyPairSync("rsa", { modulusLength: bits });
  pairs.set(bits, pair);
  return pair;
}

function unwrap(wrapped: Uint8Array, algorithm: string, bits: number): Buffer {
  const oaepHash = algorithm.endsWith("SHA_1") ? "sha1" : "sha256";
  const key = { key: pairOf(bits).privateKey, padding: constants.RSA_PKCS1_OAEP_PADDING, oaepHash };
  try {
    if (!algorithm.startsWith("RSA_AES")) return privateDecrypt(key, wrapped);
    const aesKey = privateDecrypt(key, wrapped.subarray(0, bits / 8));
    const cipher = createDecipheriv("id-aes256-wrap-pad", aesKey, Buffer.from("a65959a6", "hex"));
    return Buffer.concat([cipher.update(wrapped.subarray(bits / 8)), cipher.final()]);
  } catch {
    throw new AwsError("InvalidCiphertextException", "The key material cannot be unwrapped.");
  }
}

async function externalKey(context: Kms, name: string | undefined): Promise<Key> {
  const key = await keyToWrite(context, name);
  if (key.metadata.Origin !== "EXTERNAL") throw unsupported(key, "takes no key material");
  return key;
}

export const materialMends: Mends<KMS, State> = {
  async GetParametersForImport({ KeyId, WrappingAlgorithm = "", WrappingKeySpec = "" }, context) {
    const { Arn = "" } = (await externalKey(context, KeyId)).metadata;
    const bits = Number(WrappingKeySpec.slice(-4));
    const PublicKey = pairOf(bits).publicKey.export({ format: "der", type: "spki" });
    return { KeyId: Arn, PublicKey, ImportToken: Buffer.from(`${Arn} ${WrappingAlgorithm} ${bits}`) };
  },
  async ImportKeyMaterial({ KeyId, ImportToken = [], EncryptedKeyMaterial = new Uint8Array(), ValidTo }, context) {
    const { metadata, extras } = await externalKey(context, KeyId);
    const [arn, algorithm = "", bits] = Buffer.from(ImportToken).toString().split(" ");
    if (arn !== metadata.Arn) throw new AwsError("InvalidImportTokenException", "The token is not for this key.");
    if (ValidTo && ValidTo.getTime() <= Date.now())
      throw new AwsError("ValidationException", "ValidTo must be in the future.");
    const material = unwrap(EncryptedKeyMaterial, algorithm, Number(bits));
    const digest = hash("sha256", material);
    const fits = metadata.KeySpec !== "SYMMETRIC_DEFAULT" || material.length === 32;
    if (!fits || (extras.shared.materialDigest ?? digest) !== digest)
      throw new AwsError("IncorrectKeyMaterialException", "This is not the key's material.");
    extras.shared.materialDigest = digest;
    if (!extras.imported) await context.moto.enableKey({ KeyId: metadata.KeyId });
    extras.imported = { ValidTo };
    return { KeyId: metadata.Arn };
  },
  async DeleteImportedKeyMaterial({ KeyId }, context) {
    (await externalKey(context, KeyId)).extras.imported = undefined;
    return {};
  },
};
