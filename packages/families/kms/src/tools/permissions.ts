import { inService, linkedRole, type Permissions } from "@hawser/binding";

export const permissions: Permissions = {
  dependencies: () => [
    ["CreateKey", linkedRole("KmsLinkedRole", "mrk.kms")],
    // KMS checks these in the replica's region.
    ["ReplicateKey", { sid: "KmsReplicas", actions: inService("kms", "CreateKey PutKeyPolicy TagResource") }],
  ],
  warnings: (grants) =>
    grants("kms:PutKeyPolicy") || grants("kms:CreateGrant")
      ? [
          "With kms:PutKeyPolicy or kms:CreateGrant, the provider can give anyone the use of any key that trusts its account",
        ]
      : [],
};
