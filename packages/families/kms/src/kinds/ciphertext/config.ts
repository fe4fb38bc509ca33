import { createOnly, defineKind, fromCreate, identifierFromProvider, nameOf, writeOnly } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { CiphertextTypes } from "../../../generated/ciphertext.types.ts";
import family from "../../family.ts";

const input = { read: writeOnly, update: createOnly };

/** KMS keeps nothing of an encryption. The object alone has the result, so the read asks nobody. */
export default defineKind<CiphertextTypes>(family, "Ciphertext", {
  externalName: identifierFromProvider("CiphertextId", { sentAs: ["KeyId"] }),
  token: "id",
  create: "Encrypt",
  read: "DescribeKey",
  item: ".",
  fields: {
    keyId: { ...input, meaning: (key) => nameOf(String(key)) },
    context: { ...input, create: "EncryptionContext", zero: "unset" },
    plaintext: { as: "textBytes", update: createOnly },
    plaintextWo: { create: "Plaintext", as: "textBytes", update: createOnly },
    plaintextWoVersion: { ignored: "a change to the Secret is noticed without it" },
    ciphertextBlob: {
      read: fromCreate(({ CiphertextBlob }) => Buffer.from(CiphertextBlob as Uint8Array).toString("base64")),
    },
  },
  hooks: {
    read({ status }, CiphertextId) {
      const isLost = status.ciphertextBlob === undefined;
      return Promise.resolve({ CiphertextId, isLost } as CiphertextTypes["resource"]);
    },
    notices: ({ resource }) =>
      "isLost" in resource && resource.isLost === true
        ? ["this object has no ciphertext, since KMS keeps none to take over. Make a new one, without an external name"]
        : [],
    beforeCreate(parameters) {
      if (["plaintext", "plaintextWo"].filter((name) => name in parameters).length !== 1)
        throw new Refusal("set exactly one of plaintextSecretRef and plaintextWoSecretRef");
      return parameters;
    },
  },
});
