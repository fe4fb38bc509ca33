import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import type { AnyKey } from "../key-types.ts";
import { KEY_ARN } from "../replicas.ts";

const key = { description: { length: [0, 8192] }, policy: { length: [1, 131_072] } } as const;
const keyMaterialBase64: TextRule = {
  length: [1, 8192],
  form: { pattern: /^[A-Za-z\d+/=\s]*$/, words: "characters of base64" },
};
const primaryKeyArn: TextRule = {
  length: [1, 2048],
  form: { pattern: KEY_ARN, words: "characters that make the ARN of a multi-region key" },
};
const plaintext: TextRule = { length: [1, 4096] };

export const constraints: Constraints = {
  Key: of<AnyKey>({ fields: key }),
  ExternalKey: of<AnyKey>({ fields: { ...key, keyMaterialBase64 } }),
  ReplicaKey: of<AnyKey>({ fields: { ...key, primaryKeyArn } }),
  ReplicaExternalKey: of<AnyKey>({ fields: { ...key, primaryKeyArn, keyMaterialBase64 } }),
  Alias: of<Types.AliasTypes>({
    name: { length: [1, 256], form: { pattern: /^[\w/-]*$/, words: "letters, digits and _ / -" } },
  }),
  Grant: of<Types.GrantTypes>({
    fields: { name: { length: [1, 256], form: { pattern: /^[\w:/-]*$/, words: "letters, digits and _ : / -" } } },
  }),
  Ciphertext: of<Types.CiphertextTypes>({ fields: { plaintext, plaintextWo: plaintext } }),
};
