import { constants, createDecipheriv, generateKeyPairSync, privateDecrypt, randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { algorithmFor, decodeMaterial, wrap } from "./wrapping.ts";

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const der = publicKey.export({ format: "der", type: "spki" });
const open = (bytes: Buffer) =>
  privateDecrypt({ key: privateKey, padding: constants.RSA_PKCS1_OAEP_PADDING, oaepHash: "sha256" }, bytes);

const material = Buffer.from(Array.from({ length: 64 }, (_, at) => 255 - at));
const text = material.toString("base64");

test.each([
  ["as it is", text],
  ["with a final newline", `${text}\n`],
  ["folded, with Windows line ends", `${text.slice(0, 64)}\r\n${text.slice(64)}\r\n`],
  ["after a byte order mark", `\uFEFF${text}`],
])("base64 %s gives the same bytes", (_title, saved) => {
  expect(decodeMaterial(saved)).toEqual(material);
});

test.each([
  ["raw bytes", material.toString()],
  ["a stray character", `${text.slice(0, 9)}!${text.slice(9)}`],
  ["the URL alphabet", material.toString("base64url")],
  ["a cut-off end", text.slice(0, -3)],
  ["two values", text + text],
  ["only space", " \n"],
])("%s is refused, with a message that holds none of it", (_title, saved) => {
  expect(() => decodeMaterial(saved)).toThrow(
    /^keyMaterialBase64SecretRef: the value is not base64\. Under a Secret's data, the base64 text is encoded once more$/,
  );
});

test.each([32, 190])("%i bytes go under the public key itself", (length) => {
  const bytes = randomBytes(length);
  expect([algorithmFor(bytes), open(wrap(bytes, der))]).toEqual(["RSAES_OAEP_SHA_256", bytes]);
});

test.each([191, 2375])("%i bytes, as a private key has, go under an AES key that comes first", (length) => {
  const bytes = randomBytes(length);
  const wrapped = wrap(bytes, der);
  const cipher = createDecipheriv("id-aes256-wrap-pad", open(wrapped.subarray(0, 256)), Buffer.from("A65959A6", "hex"));
  const opened = Buffer.concat([cipher.update(wrapped.subarray(256)), cipher.final()]);
  expect([algorithmFor(bytes), opened]).toEqual(["RSA_AES_KEY_WRAP_SHA_256", bytes]);
});
