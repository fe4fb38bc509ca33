/** Finding a subscription. A topic has at most one for each protocol and endpoint. */
import type { Subscription } from "@aws-sdk/client-sns";
import { AwsError } from "@hawser/aws";
import type { Context, Template } from "@hawser/binding";
import { ANNOTATIONS, asText, Refusal } from "@hawser/runtime";
import type { TopicSubscriptionTypes as Types } from "../../../generated/topic-subscription.types.ts";
import { isPending } from "./confirmation.ts";

/** A subscription's ARN is its topic's, and one more part. */
export const subscriptionArn: Template = {
  render: ({ id = "" }) => id,
  parse(id) {
    const topicArn = /^(arn:[^:]+:sns(?::[^:]+){3}):[^:]+$/.exec(id)?.[1];
    return topicArn === undefined ? undefined : { topicArn, id };
  },
};

const masked = (endpoint: unknown): string | undefined =>
  asText(endpoint)?.replace(/^(https?:\/\/[^:/@]*):[^/]*@/i, "$1:****@");

/** SNS hides the password in a URL. */
export const sameEndpoint = (want: unknown, have: unknown): boolean => masked(want) === masked(have);

/** A listing has a word in place of the ARN of one that is unconfirmed or deleted. */
export const hasArn = ({ SubscriptionArn = "" }: Subscription): boolean => SubscriptionArn.startsWith("arn:");

const isUnconfirmed = ({ SubscriptionArn }: Subscription): boolean => SubscriptionArn === "PendingConfirmation";

/** The topic's subscriptions of this endpoint, or undefined if its policy does not let us list them. */
async function listed(
  { list, place }: Context<Types>,
  protocol: string | undefined,
  endpoint: string | undefined,
): Promise<Subscription[] | undefined> {
  try {
    const all = await list("ListSubscriptionsByTopic", "Subscriptions", { TopicArn: place.topicArn });
    return all.filter((each) => each.Protocol === protocol && sameEndpoint(endpoint, each.Endpoint));
  } catch (error) {
    if (error instanceof AwsError && error.code === "NotFoundException") return [];
    if (error instanceof AwsError && error.code === "AuthorizationErrorException") return undefined;
    throw error;
  }
}

/** Another account's topic may let us subscribe and not list. Our own account's listing then has what we own. */
async function ownedByAccount({ list, place, spec }: Context<Types>, endpoint: string): Promise<Subscription[]> {
  return (await list("ListSubscriptions", "Subscriptions", {})).filter(
    (each) =>
      each.TopicArn === place.topicArn && each.Protocol === spec.protocol && sameEndpoint(endpoint, each.Endpoint),
  );
}

/**
 * Only another Subscribe tells the ARN of an unconfirmed namesake. That is how a lost create is found again, since the
 * endpoint was free before it. Before a first create, it would take over somebody else's subscription.
 */
export async function namesakes(
  context: Context<Types>,
  endpoint: string,
  _token?: string,
  beforeFirstCreate?: boolean,
): Promise<string[]> {
  const found = (await listed(context, context.spec.protocol, endpoint)) ?? (await ownedByAccount(context, endpoint));
  if (beforeFirstCreate && found.some(isUnconfirmed)) {
    throw new Refusal(
      `the topic has an unconfirmed subscription of ${masked(endpoint) ?? ""}, and this object did not create it. ` +
        `Wait until it expires, or set the annotation ${ANNOTATIONS.externalName} to its ARN, ` +
        "which `aws sns subscribe --return-subscription-arn` prints",
    );
  }
  return found.filter(hasArn).flatMap(({ SubscriptionArn }) => SubscriptionArn ?? []);
}

/** A subscription can still be read after its topic was deleted, and delivers nothing from a new one of that name. */
export async function readIfOnTopic(
  context: Context<Types>,
  arn: string,
  standard: () => Promise<Types["resource"] | undefined>,
): Promise<Types["resource"] | undefined> {
  const subscription = await standard();
  if (!subscription || isPending(subscription)) return subscription;
  const found = await listed(context, subscription.Attributes?.Protocol, subscription.Attributes?.Endpoint);
  // The listing may be late to show a confirmation.
  const isOnTopic = found?.some((each) => each.SubscriptionArn === arn || isUnconfirmed(each)) ?? true;
  return isOnTopic ? subscription : undefined;
}
