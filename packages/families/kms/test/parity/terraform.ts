import type { TerraformFacts } from "@hawser/testkit";

export default {
  variants: [
    { name: "enabled unset", example: "kms/ExternalKey", with: { enabled: null } },
    {
      name: "write-only",
      example: "kms/Ciphertext",
      with: {
        plaintextSecretRef: null,
        plaintextWoSecretRef: { name: "message", namespace: "default", key: "text" },
        plaintextWoVersion: "1",
      },
    },
  ],
  namePrefixes: { Alias: "alias/" },
  generatedIds: /^(KeyId|TargetKeyId|GrantId)$/,
  unordered: /^Operations$/,
} satisfies TerraformFacts;
