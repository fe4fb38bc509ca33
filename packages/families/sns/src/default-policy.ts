/** A topic always has a policy. The one that it starts with lets in its own account alone. */
import { samePolicy } from "@hawser/binding";

interface Topic {
  Attributes?: Record<string, string> | undefined;
}

const ACTIONS =
  "GetTopicAttributes SetTopicAttributes AddPermission RemovePermission DeleteTopic Subscribe " +
  "ListSubscriptionsByTopic Publish";

export function defaultPolicyOf({ Attributes = {} }: Topic, actions = ACTIONS): string {
  const statement = {
    Sid: "__default_statement_ID",
    Effect: "Allow",
    Principal: { AWS: "*" },
    Action: actions.split(" ").map((action) => `SNS:${action}`),
    Resource: Attributes.TopicArn,
    Condition: { StringEquals: { "AWS:SourceOwner": Attributes.Owner } },
  };
  return JSON.stringify({ Version: "2008-10-17", Id: "__default_policy_ID", Statement: [statement] });
}

/** Older topics, and those that Terraform has reset, also allow `Receive`. */
export const hasDefaultPolicy = (topic: Topic): boolean =>
  [ACTIONS, `${ACTIONS} Receive`].some((actions) =>
    samePolicy(defaultPolicyOf(topic, actions), topic.Attributes?.Policy),
  );
