import { defineFamily, quotaOfEach } from "@hawser/binding";

export default defineFamily({
  name: "kms",
  sdk: { package: "@aws-sdk/client-kms", client: "KMSClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListResourceTags", by: "externalName" },
  // From an older edition of KMS's quota page. AWS has since raised some.
  rateLimits: [
    ...quotaOfEach(0.25, "GetParametersForImport"),
    ...quotaOfEach(5, "CreateKey ReplicateKey ImportKeyMaterial UpdateKeyDescription PutKeyPolicy ScheduleKeyDeletion"),
    ...quotaOfEach(5, "EnableKey DisableKey EnableKeyRotation DisableKeyRotation TagResource UntagResource"),
    ...quotaOfEach(5, "CreateAlias UpdateAlias DeleteAlias"),
    ...quotaOfEach(15, "RetireGrant RevokeGrant"),
    ...quotaOfEach(30, "GetKeyPolicy GetKeyRotationStatus"),
    ...quotaOfEach(50, "CreateGrant"),
    ...quotaOfEach(100, "DescribeKey ListAliases ListGrants ListKeys ListResourceTags"),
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
