import type { CompatFacts } from "@hawser/testkit";

const secret = (name: string, stringData: object) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name },
  stringData,
});

export default {
  prerequisites: ({ settingsOf, sibling }) => [
    ...(settingsOf("Ciphertext") ? [...sibling("Key"), secret("example-secret", { "example-key": "example" })] : []),
    // Upstream spells the key so.
    ...(settingsOf("ReplicaExternalKey")
      ? [secret("example-externalkey", { "key-metarial": Buffer.alloc(32, "example").toString("base64") })]
      : []),
  ],
} satisfies CompatFacts;
