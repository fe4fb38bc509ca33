import type { DescribeSecretResponse } from "@aws-sdk/client-secrets-manager";
import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

export const discovery: Discovery = {
  kinds: {
    Secret: rule<Types.SecretTypes>({
      // A replica belongs to its primary, and some secrets to the service that made them.
      only: ({ ARN = "", PrimaryRegion, OwningService }) =>
        OwningService === undefined && [undefined, ARN.split(":")[3]].includes(PrimaryRegion),
    }),
    SecretVersion: rule<Types.SecretVersionTypes>({
      find: ({ parent }) =>
        Object.entries((parent as DescribeSecretResponse).VersionIdsToStages ?? {})
          .filter(([, stages]) => stages.includes("AWSCURRENT"))
          .map(([id]) => ({ id })),
      // The next rotation moves AWSCURRENT.
      leaveOut: ({ VersionStages = [] }) => (VersionStages.length > 1 ? [] : ["versionStages"]),
      complete: () => ({ omissions: [{ what: "secretStringSecretRef", why: "import never reads a secret's value" }] }),
      // People and rotations put values too, and a version cannot be deleted.
      declaredBy: () => true,
    }),
  },
};
