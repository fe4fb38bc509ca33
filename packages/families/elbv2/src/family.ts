import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "elbv2",
  sdk: { package: "@aws-sdk/client-elastic-load-balancing-v2", client: "ElasticLoadBalancingV2Client" },
  iamPrefix: "elasticloadbalancing",
  tags: { add: "AddTags", remove: "RemoveTags", list: "DescribeTags" },
  unmodelledErrors: ["UnsupportedCertificate"],
  // The bucket that all of an account's calls share.
  rateLimits: [{ burst: 40, perSecond: 10 }],
});
