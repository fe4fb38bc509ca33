import { SNS } from "@aws-sdk/client-sns";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const sns = new SNS(config);
  for (const { TopicArn } of (await sns.listTopics({})).Topics ?? []) {
    const { Attributes } = await sns.getTopicAttributes({ TopicArn });
    const { Tags } = await sns.listTagsForResource({ ResourceArn: TopicArn });
    add("Topic", { ...Attributes, Policy: JSON.parse(Attributes!.Policy!), Tags });
  }
  for (const { SubscriptionArn } of (await sns.listSubscriptions({})).Subscriptions ?? []) {
    const { Attributes } = await sns.getSubscriptionAttributes({ SubscriptionArn });
    add("Subscription", { ...Attributes, FilterPolicy: JSON.parse(Attributes!.FilterPolicy ?? "{}") });
  }
  for (const { PlatformApplicationArn } of (await sns.listPlatformApplications({})).PlatformApplications ?? []) {
    const { Attributes } = await sns.getPlatformApplicationAttributes({ PlatformApplicationArn });
    add("PlatformApplication", { PlatformApplicationArn, ...Attributes });
  }
  add("SMSAttributes", (await sns.getSMSAttributes({})).attributes ?? {});
};

export default readBack;
