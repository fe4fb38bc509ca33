import type { SNS, SubscribeResponse, Subscription } from "@aws-sdk/client-sns";
import { type Context, type Mends, Replay } from "@hawser/stand-in";
import { type Attributes, invalid, parsed, type State, withoutCleared } from "./state.ts";

const isPending = (state: State, arn: string | undefined): boolean =>
  state.attributesOf(arn).PendingConfirmation === "true";

const masked = (endpoint = ""): string => endpoint.replace(/^(https?:\/\/[^:/]+):.*@/, "$1:****@");

const asListed = (state: State, subscriptions: Subscription[] = []): Subscription[] =>
  subscriptions.map((each) => ({
    ...each,
    Endpoint: masked(each.Endpoint),
    SubscriptionArn: isPending(state, each.SubscriptionArn) ? "PendingConfirmation" : each.SubscriptionArn,
  }));

const isNested = (policy = "{}"): boolean =>
  Object.entries(parsed("FilterPolicy", policy)).some(([, value]) => !Array.isArray(value));

const nestedFilter = (): Error =>
  invalid("Filter policy scope MessageAttributes does not support nested filter policy");

async function attributesOf(
  { moto, state }: Context<SNS, State>,
  SubscriptionArn: string | undefined,
): Promise<Attributes> {
  const { Attributes = {} } = await moto.getSubscriptionAttributes({ SubscriptionArn });
  return withoutCleared({
    ...Attributes,
    Endpoint: masked(Attributes.Endpoint),
    ...state.attributesOf(SubscriptionArn),
  });
}

/** moto confirms every subscription at once, shows passwords, lets a repeated Subscribe edit, and has no replay. */
export const subscriptionMends: Mends<SNS, State> = {
  async Subscribe({ Attributes = {}, ...input }, context) {
    const { moto, all, state } = context;
    const answer = (arn: string | undefined): SubscribeResponse => ({
      SubscriptionArn: isPending(state, arn) && !input.ReturnSubscriptionArn ? "pending confirmation" : arn,
    });
    const namesake = (await all("ListSubscriptionsByTopic", "Subscriptions", { TopicArn: input.TopicArn })).find(
      ({ Protocol, Endpoint }) => Protocol === input.Protocol && Endpoint === input.Endpoint,
    );
    if (namesake) {
      const live = await attributesOf(context, namesake.SubscriptionArn);
      if (Object.entries(Attributes).some(([name, value]) => live[name] !== value))
        throw invalid("Attributes Reason: Subscription already exists with different attributes");
      return new Replay(answer(namesake.SubscriptionArn));
    }
    // moto would make the subscription, and then refuse its filter.
    if (isNested(Attributes.FilterPolicy) && Attributes.FilterPolicyScope !== "MessageBody") throw nestedFilter();
    const { ReplayPolicy = "", ...known } = Attributes;
    const { SubscriptionArn } = await moto.subscribe({ ...input, Attributes: known });
    const PendingConfirmation = String(/^(email|http)/.test(input.Protocol ?? ""));
    Object.assign(state.attributesOf(SubscriptionArn), { ReplayPolicy, PendingConfirmation });
    return answer(SubscriptionArn);
  },
  // No message is sent, so the token is the subscription's ARN.
  ConfirmSubscription({ Token }, { state }) {
    if (!isPending(state, Token)) throw invalid("Token");
    state.attributesOf(Token).PendingConfirmation = "false";
    return { SubscriptionArn: Token };
  },
  async GetSubscriptionAttributes({ SubscriptionArn }, context) {
    return { Attributes: await attributesOf(context, SubscriptionArn) };
  },
  async SetSubscriptionAttributes(input, context) {
    const { SubscriptionArn, AttributeName: name, AttributeValue: value } = input;
    const { FilterPolicy } = await attributesOf(context, SubscriptionArn);
    if (name === "RedrivePolicy" && value !== undefined) parsed(name, value);
    if (name === "FilterPolicyScope" && value !== "MessageBody" && isNested(FilterPolicy)) throw nestedFilter();
    if (name === "ReplayPolicy") {
      context.state.attributesOf(SubscriptionArn)[name] = value ?? "";
      return {};
    }
    return context.moto.setSubscriptionAttributes({ ...input, AttributeValue: value === "{}" ? "" : (value ?? "") });
  },
  async ListSubscriptionsByTopic(input, { moto, state }) {
    const { Subscriptions, NextToken } = await moto.listSubscriptionsByTopic(input);
    return { Subscriptions: asListed(state, Subscriptions), NextToken };
  },
  async ListSubscriptions(input, { moto, state }) {
    const { Subscriptions, NextToken } = await moto.listSubscriptions(input);
    return { Subscriptions: asListed(state, Subscriptions), NextToken };
  },
  Unsubscribe(input, { moto, state }) {
    if (isPending(state, input.SubscriptionArn))
      throw invalid("SubscriptionArn Reason: Cannot unsubscribe a subscription that is pending confirmation");
    return moto.unsubscribe(input);
  },
};
