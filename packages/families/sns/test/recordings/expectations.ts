import type { Expectations } from "@hawser/testkit";

const READS = { Topic: "GetTopicAttributes", TopicSubscription: "GetSubscriptionAttributes" };

/** Some recorders parsed the documents, and put placeholders in ARNs. */
function asSent(attributes: object): Record<string, string> {
  const entries = Object.entries(attributes).map(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const filled = text.replaceAll("<partition>", "aws").replaceAll("<region>", "us-east-1");
    const withArns = filled.replace(/<topic-arn:(\d+)>/g, "arn:aws:sns:us-east-1:123456789012:topic-$1");
    return [name, withArns.replace(/<([\w-]+):(\d+)>/g, "$1-$2")];
  });
  return Object.fromEntries(entries);
}

export default {
  // The answer about a platform application does not say which one it is.
  describedIn(kind, { operation, response }) {
    if (operation !== READS[kind]) return [];
    const Attributes = asSent(response.Attributes);
    return [{ SubscriptionArn: Attributes.SubscriptionArn, TopicArn: Attributes.TopicArn, Attributes }];
  },
  madeUpParents: { Topic: ({ TopicArn, Attributes: { Owner } }) => ({ TopicArn, Attributes: { TopicArn, Owner } }) },
  answer({ operation, subject: { value } }, usual) {
    if (operation !== "ListSubscriptionsByTopic") return usual();
    return { Subscriptions: value.SubscriptionArn ? [value.Attributes] : [] };
  },
  chosenByAws: [
    [
      /^Topic\.policy/,
      (policy) => /"__default_policy_ID"/.test(policy) && !/"Sid":"(?!__default)/.test(policy),
      "the default",
    ],
  ],
} satisfies Expectations;
