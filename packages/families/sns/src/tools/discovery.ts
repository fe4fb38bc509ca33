import type { GetTopicAttributesResponse, PlatformApplication, Subscription } from "@aws-sdk/client-sns";
import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { hasDefaultPolicy } from "../default-policy.ts";
import { hasArn } from "../kinds/topic-subscription/lookup.ts";

export const discovery: Discovery = {
  kinds: {
    Topic: rule<Types.TopicTypes>({ leaveOut: (topic) => (hasDefaultPolicy(topic) ? ["policy"] : []) }),
    // The Topic's own manifest has the policy.
    TopicPolicy: rule<Types.TopicPolicyTypes>({ onRequest: true, only: (topic) => !hasDefaultPolicy(topic) }),
    TopicSubscription: rule<Types.TopicSubscriptionTypes>({
      async find({ parent, place, items }) {
        const { Attributes } = parent as GetTopicAttributesResponse;
        const all = await items<Subscription>("ListSubscriptionsByTopic", "Subscriptions", {
          TopicArn: place.topicArn,
        });
        // Only its owner can read a subscription.
        const own = all.filter((each) => hasArn(each) && each.Owner === Attributes?.Owner);
        return own.map(({ SubscriptionArn }) => ({ id: SubscriptionArn }));
      },
    }),
    PlatformApplication: rule<Types.PlatformApplicationTypes>({
      async find({ items }) {
        const all = await items<PlatformApplication>("ListPlatformApplications", "PlatformApplications");
        return all.map(({ PlatformApplicationArn = "" }) => {
          const [, platform, id] = PlatformApplicationArn.split("/");
          return { id, place: { platform } };
        });
      },
    }),
    SMSPreferences: rule<Types.SMSPreferencesTypes>({ onRequest: true, keepZero: ["monthlySpendLimit"] }),
  },
};
