import { byListing, createOnly, defineKind } from "@hawser/binding";
import type { PullThroughCacheRuleTypes } from "../../../generated/pull-through-cache-rule.types.ts";
import family from "../../family.ts";
import { prefixAsIdentifier, prefixField } from "../../prefixes.ts";
import { newSecret } from "../../waits.ts";

export default defineKind<PullThroughCacheRuleTypes>(family, "PullThroughCacheRule", {
  externalName: prefixAsIdentifier("ecrRepositoryPrefix", "ecrRepositoryPrefixes"),
  incarnation: "createdAt",
  createdAt: "createdAt",
  create: "CreatePullThroughCacheRule",
  read: "DescribePullThroughCacheRules",
  bulk: byListing(),
  update: "UpdatePullThroughCacheRule",
  delete: "DeletePullThroughCacheRule",
  notFound: ["PullThroughCacheRuleNotFoundException"],
  waitsOn: newSecret,
  fields: {
    ecrRepositoryPrefix: prefixField,
    upstreamRepositoryPrefix: prefixField,
    upstreamRegistryUrl: { update: createOnly },
    // An update must carry one of the two, so AWS has no way to clear either.
    credentialArn: { remove: "keep" },
    customRoleArn: {
      remove: "keep",
      // The API has no field for the role that this one assumes in turn.
      adjust({ request, resource: { upstreamRoleArn } }) {
        if (upstreamRoleArn) request.upstreamRoleArn = upstreamRoleArn;
      },
    },
  },
});
