/** Key material as the user gives it, and as KMS takes it. No message here may hold any of it. */
import { constants, createCipheriv, createPublicKey, publicEncrypt, randomBytes } from "node:crypto";
import { Refusal } from "@hawser/runtime";

/** What OAEP with SHA-256 can carry under a 2,048-bit key. */
const MAX_DIRECT_BYTES = 190;
/** Fixed by RFC 5649. */
const KEY_WRAP_IV = Buffer.from("a65959a6", "hex");

/** Node's decoder skips what it does not understand, which would import other bytes than were meant. */
export function decodeMaterial(text: string): Buffer {
  const compact = text.replace(/\s/g, "");
  const material = Buffer.from(compact, "base64");
  if (material.length === 0 || material.toString("base64") !== compact) {
    throw new Refusal(
      "keyMaterialBase64SecretRef: the value is not base64. Under a Secret's data, the base64 text is encoded once more",
    );
  }
  return material;
}

export const algorithmFor = (material: Buffer): "RSAES_OAEP_SHA_256" | "RSA_AES_KEY_WRAP_SHA_256" =>
  material.length <= MAX_DIRECT_BYTES ? "RSAES_OAEP_SHA_256" : "RSA_AES_KEY_WRAP_SHA_256";

export function wrap(material: Buffer, publicKey: Uint8Array): Buffer {
  const key = createPublicKey({ key: Buffer.from(publicKey), format: "der", type: "spki" });
  const seal = (bytes: Buffer): Buffer =>
    publicEncrypt({ key, padding: constants.RSA_PKCS1_OAEP_PADDING, oaepHash: "sha256" }, bytes);
  if (algorithmFor(material) === "RSAES_OAEP_SHA_256") return seal(material);
  const aesKey = randomBytes(32);
  const cipher = createCipheriv("id-aes256-wrap-pad", aesKey, KEY_WRAP_IV);
  return Buffer.concat([seal(aesKey), cipher.update(material), cipher.final()]);
}
