import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "mq",
  sdk: { package: "@aws-sdk/client-mq", client: "MqClient" },
  tags: { add: "CreateTags", remove: "DeleteTags" },
  // From the quotas in the Amazon MQ developer guide.
  rateLimits: [{ burst: 100, perSecond: 15 }],
  defaults: { notFound: ["NotFoundException"], wholeList: true },
});
