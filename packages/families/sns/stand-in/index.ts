import * as sdk from "@aws-sdk/client-sns";
import { type Item, motoService } from "@hawser/stand-in";
import { State, withoutCleared } from "./state.ts";
import { subscriptionMends } from "./subscriptions.ts";
import { topicMends } from "./topics.ts";

const named = (arn = ""): Item => ({ id: arn.split(/[:/]/).at(-1), arn });

export default motoService({
  name: "sns",
  sdk,
  Client: sdk.SNS,
  State,
  notFound: "NotFoundException",
  inventory: {
    Topic: {
      operations: /^(Create|Delete)Topic|TopicAttributes|Resource$/,
      list: async ({ all }) => (await all("ListTopics", "Topics")).map(({ TopicArn }) => named(TopicArn)),
      describe: async ({ moto }, { arn }) => ({ tags: (await moto.listTagsForResource({ ResourceArn: arn })).Tags }),
    },
    TopicSubscription: {
      operations: /ubscri|DeleteTopic/,
      list: async ({ all }) =>
        (await all("ListSubscriptions", "Subscriptions")).map((each) => ({
          id: each.SubscriptionArn,
          name: each.Endpoint,
        })),
    },
    PlatformApplication: {
      operations: /PlatformApplication/,
      list: async ({ all }) =>
        (await all("ListPlatformApplications", "PlatformApplications")).map((each) =>
          named(each.PlatformApplicationArn),
        ),
    },
  },
  mends: {
    ...topicMends,
    ...subscriptionMends,
    // moto gives the credentials away.
    async GetPlatformApplicationAttributes(input, { moto }) {
      const { Attributes } = await moto.getPlatformApplicationAttributes(input);
      return {
        Attributes: withoutCleared({ Enabled: "true", ...Attributes, PlatformCredential: "", PlatformPrincipal: "" }),
      };
    },
    // moto crashes on one that is gone.
    async DeletePlatformApplication(input, { moto }) {
      await moto.getPlatformApplicationAttributes(input);
      return moto.deletePlatformApplication(input);
    },
    GetSMSAttributes: async (input, { moto }) => ({
      attributes: withoutCleared((await moto.getSMSAttributes(input)).attributes),
    }),
  },
});
