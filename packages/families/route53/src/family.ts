import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "route53",
  sdk: { package: "@aws-sdk/client-route-53", client: "Route53Client" },
  regionless: true,
  // The whole account shares this with every other tool, whatever the operation.
  rateLimits: [{ burst: 5, perSecond: 5 }],
  second: {
    service: "route53resolver",
    sdk: { package: "@aws-sdk/client-route53resolver", client: "Route53ResolverClient" },
    operations: ["GetResolverConfig", "ListResolverConfigs", "UpdateResolverConfig"],
    rateLimits: [{ burst: 5, perSecond: 5 }],
  },
  tags: {
    add: "ChangeTagsForResource",
    remove: "ChangeTagsForResource",
    list: "ListTagsForResource",
    by: "externalName",
    perCall: 10,
  },
  defaults: { notFound: ["NoSuchHostedZone"] },
});
