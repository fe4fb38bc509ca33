import { defineFamily, quotaOfEach } from "@hawser/binding";

export default defineFamily({
  name: "sns",
  sdk: { package: "@aws-sdk/client-sns", client: "SNSClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  // The rates of the regions that allow least.
  rateLimits: [
    ...quotaOfEach(1, "SetSMSAttributes"),
    ...quotaOfEach(10, "ListTagsForResource TagResource UntagResource"),
    ...quotaOfEach(15, "ListPlatformApplications GetSMSAttributes"),
    ...quotaOfEach(30, "CreateTopic DeleteTopic GetTopicAttributes SetTopicAttributes ListTopics"),
    ...quotaOfEach(30, "GetSubscriptionAttributes SetSubscriptionAttributes ListSubscriptionsByTopic"),
    ...quotaOfEach(30, "CreatePlatformApplication DeletePlatformApplication"),
    ...quotaOfEach(30, "GetPlatformApplicationAttributes SetPlatformApplicationAttributes"),
    ...quotaOfEach(100, "Subscribe Unsubscribe"),
  ],
  defaults: {
    item: ".",
    notFound: ["NotFoundException"],
    waitsOn: [
      {
        code: "InvalidParameterException",
        message: /not a valid role|assume.* role|PrincipalNotFound/i,
        for: "a new role or user to reach SNS",
      },
    ],
  },
});
