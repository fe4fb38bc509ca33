import { defineFamily } from "@hawser/binding";

/** SNS counts each operation apart. These are the rates of the regions that allow least. */
const RATES = {
  SetSMSAttributes: 1,
  "ListTagsForResource TagResource UntagResource": 10,
  "ListPlatformApplications GetSMSAttributes": 15,
  "CreateTopic DeleteTopic GetTopicAttributes SetTopicAttributes ListTopics": 30,
  "GetSubscriptionAttributes SetSubscriptionAttributes ListSubscriptionsByTopic": 30,
  "CreatePlatformApplication DeletePlatformApplication": 30,
  "GetPlatformApplicationAttributes SetPlatformApplicationAttributes": 30,
  "Subscribe Unsubscribe": 100,
};

export default defineFamily({
  name: "sns",
  sdk: { package: "@aws-sdk/client-sns", client: "SNSClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  rateLimits: Object.entries(RATES).flatMap(([names, perSecond]) =>
    names.split(" ").map((name) => ({ operations: new RegExp(`^${name}$`), burst: perSecond, perSecond })),
  ),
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
