import { defineFamily } from "@hawser/binding";

/** KMS has a quota for each operation. */
const each = (perSecond: number, operations: string): { operations: RegExp; burst: number; perSecond: number }[] =>
  operations
    .split(" ")
    .map((name) => ({ operations: new RegExp(`^${name}$`), burst: Math.ceil(perSecond), perSecond }));

export default defineFamily({
  name: "kms",
  sdk: { package: "@aws-sdk/client-kms", client: "KMSClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListResourceTags", by: "externalName" },
  // From an older edition of KMS's quota page. AWS has since raised some.
  rateLimits: [
    ...each(0.25, "GetParametersForImport"),
    ...each(5, "CreateKey ReplicateKey ImportKeyMaterial UpdateKeyDescription PutKeyPolicy ScheduleKeyDeletion"),
    ...each(5, "EnableKey DisableKey EnableKeyRotation DisableKeyRotation TagResource UntagResource"),
    ...each(5, "CreateAlias UpdateAlias DeleteAlias"),
    ...each(15, "RetireGrant RevokeGrant"),
    ...each(30, "GetKeyPolicy GetKeyRotationStatus"),
    ...each(50, "CreateGrant"),
    ...each(100, "DescribeKey ListAliases ListGrants ListKeys ListResourceTags"),
  ],
  defaults: {
    notFound: ["NotFoundException"],
    staleReads: true,
    waitsOn: [
      { code: "NotFoundException", for: "the key to be known throughout KMS" },
      { code: "InvalidArnException", for: "the principals to be known to KMS" },
      {
        code: "MalformedPolicyDocumentException",
        message: /invalid principal/i,
        for: "the principals in the policy to be known to KMS",
      },
    ],
  },
});
