import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "secretsmanager",
  sdk: { package: "@aws-sdk/client-secrets-manager", client: "SecretsManagerClient" },
  tags: { add: "TagResource", remove: "UntagResource" },
  // From the service's quotas. That of DescribeSecret is too high to matter.
  rateLimits: [
    { operations: /^(Get|Put|Delete)ResourcePolicy$/, burst: 50, perSecond: 50 },
    { operations: /^(PutSecretValue|Replicate|RemoveRegions|UpdateSecret)/, burst: 50, perSecond: 50 },
    { operations: /^(Cancel)?RotateSecret$/, burst: 50, perSecond: 50 },
    { operations: /^(Tag|Untag)Resource$/, burst: 50, perSecond: 50 },
    { operations: /^CreateSecret$/, burst: 50, perSecond: 50 },
    { operations: /^DeleteSecret$/, burst: 50, perSecond: 50 },
    { operations: /^ListSecretVersionIds$/, burst: 50, perSecond: 50 },
    { operations: /^ListSecrets$/, burst: 100, perSecond: 100 },
  ],
  defaults: { notFound: ["ResourceNotFoundException"] },
});
