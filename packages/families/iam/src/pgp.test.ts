import { decrypt, generateKey, readMessage } from "openpgp";
import { expect, test } from "vitest";
import { checkPgpKey, encrypt, refuseKeybase } from "./pgp.ts";

const { privateKey, publicKey } = await generateKey({ userIDs: [{ name: "ann" }], format: "object" });
const base64 = Buffer.from(publicKey.write()).toString("base64");

test.each([
  ["base64", base64],
  ["base64 in lines", `${base64.replace(/.{76}/g, "$&\r\n")}\n`],
  ["armour", publicKey.armor()],
])("the holder of a key given as %s can read the secret", async (_form, key) => {
  const { message, fingerprint } = await encrypt(key, "the secret");
  const binaryMessage = Buffer.from(message, "base64");
  const { data } = await decrypt({ message: await readMessage({ binaryMessage }), decryptionKeys: privateKey });
  expect([data, fingerprint]).toEqual(["the secret", publicKey.getFingerprint()]);
});

test.each(["not a key", base64.slice(0, 80), privateKey.armor()])(
  "a key that is of no use is refused: %#",
  async (pgpKey) => {
    await expect(checkPgpKey({ pgpKey })).rejects.toThrow(/^pgpKey cannot be used to encrypt: .*gpg --export/);
  },
);

test("a Keybase user's name is refused, with what to do instead", () => {
  expect(() => refuseKeybase({ pgpKey: "keybase:ann" })).toThrow(/Keybase.*gpg --export/);
});
