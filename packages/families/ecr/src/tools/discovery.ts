import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { isScanningSet } from "../kinds/registry-scanning-configuration/config.ts";
import { hasRules, rulesOf } from "../kinds/replication-configuration/rules.ts";

export const discovery: Discovery = {
  kinds: {
    PullThroughCacheRule: rule<Types.PullThroughCacheRuleTypes>({
      complete: ({ resource: { upstreamRoleArn: value } }) => ({
        omissions: value
          ? [{ what: "upstreamRoleArn", value, why: "the API has no field for it; an edit keeps it" }]
          : [],
      }),
    }),
    // Amazon Inspector sets it when it is turned on, and deleting the object would end that.
    RegistryScanningConfiguration: rule<Types.RegistryScanningConfigurationTypes>({
      onRequest: true,
      only: isScanningSet,
    }),
    ReplicationConfiguration: rule<Types.ReplicationConfigurationTypes>({
      only: hasRules,
      complete: ({ resource }) => ({
        omissions: rulesOf(resource).flatMap(({ deleteReplication: value }, index) => {
          const why = "the API has no field for it; it stays until that rule is edited";
          return value ? { what: `deleteReplication of rule ${index + 1}`, value, why } : [];
        }),
      }),
    }),
  },
};
