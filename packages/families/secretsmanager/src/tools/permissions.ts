import { type Grant, inService, keysThrough, type Limits, type Permissions } from "@hawser/binding";

/** The service makes no grant, and encrypts again for a replica or another key. */
const keys = (limits: Limits): Grant => ({
  ...keysThrough("SecretsmanagerKeys", ["secretsmanager"], limits),
  actions: inService("kms", "Decrypt Encrypt GenerateDataKey"),
});

export const permissions: Permissions = {
  // Only a writer reads a value, so the read-only policy has none.
  grantsFor: (operation) => (operation === "GetSecretValue" ? [] : undefined),
  dependencies: (limits) => [
    ["(Create|Update)Secret|ReplicateSecretToRegions|PutSecretValue", keys(limits)],
    ["PutSecretValue", { sid: "SecretsmanagerValues", actions: ["secretsmanager:GetSecretValue"] }],
    ["RotateSecret", { sid: "SecretsmanagerRotation", actions: ["lambda:InvokeFunction"] }],
  ],
  warnings: (grants) => [
    ...(grants("secretsmanager:GetSecretValue")
      ? ["secretsmanager:GetSecretValue reads any secret. Narrow it to those that SecretVersion objects write"]
      : []),
    ...(grants("lambda:InvokeFunction")
      ? ["lambda:InvokeFunction runs any function. Narrow it to those that rotate secrets"]
      : []),
  ],
};
