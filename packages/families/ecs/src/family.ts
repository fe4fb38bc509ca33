import { defineFamily } from "@hawser/binding";
import { NEW_ROLE_REFUSALS } from "./new-roles.ts";

export default defineFamily({
  name: "ecs",
  sdk: { package: "@aws-sdk/client-ecs", client: "ECSClient" },
  tags: { add: "TagResource", remove: "UntagResource" },
  // The categories of "Request throttling for the Amazon ECS API". No operation is in two.
  rateLimits: [
    {
      operations: /^(CreateCluster|UpdateCluster(Settings)?|DeleteCluster|PutClusterCapacityProviders)$/,
      burst: 20,
      perSecond: 1,
    },
    { operations: /^(Register|Deregister)TaskDefinition$/, burst: 20, perSecond: 1 },
    { operations: /^(Create|Update|Delete)CapacityProvider$/, burst: 10, perSecond: 1 },
    { operations: /^PutAccountSettingDefault$/, burst: 10, perSecond: 1 },
    { operations: /^(Create|Update|Delete)Service$/, burst: 50, perSecond: 5 },
    { operations: /^(Tag|Untag)Resource$/, burst: 20, perSecond: 10 },
    { operations: /^(Describe|List)Services$/, burst: 100, perSecond: 20 },
    ...[
      /^(Describe|List)Clusters$/,
      /^(Describe|List)TaskDefinitions?$/,
      /^DescribeCapacityProviders$/,
      /^ListAccountSettings$/,
    ].map((operations) => ({ operations, burst: 50, perSecond: 20 })),
  ],
  defaults: { wholeList: true, waitsOn: NEW_ROLE_REFUSALS },
});
