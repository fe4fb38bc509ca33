/** What SNS does to subscriptions and moto does not, on a virtual clock. */
import { AwsError } from "@hawser/aws";
import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted, timeout } from "../../../../test/simulation/mapper/scripted.ts";
import { TopicSubscription } from "../generated/topic-subscription.ts";

const topicArn = "arn:aws:sns:us-east-1:111111111111:orders";
const ARN = `${topicArn}:1`;
const email = { topicArn, protocol: "email", endpoint: "ops@example.com" };
const queue = { topicArn, protocol: "sqs", endpoint: "arn:aws:sqs:us-east-1:111111111111:billing" };
const [FLAT, NESTED] = ['{"a":["b"]}', '{"a":{"b":["c"]}}'];

/** A topic with room for one subscription. */
class Topic extends Scripted {
  live: Record<string, string> | undefined;
  isListed = true;

  constructor() {
    super(TopicSubscription);
    const list = () => ({ Subscriptions: this.live && this.isListed ? [this.listed] : [] });
    Object.assign(this.script, {
      Subscribe: (input) => this.subscribe(input),
      Unsubscribe: () => void (this.live = undefined),
      ListSubscriptionsByTopic: list,
      ListSubscriptions: list,
      GetSubscriptionAttributes: () => {
        if (!this.live) throw refusal("NotFoundException");
        const { FilterPolicy = "{}", FilterPolicyScope = "MessageAttributes", ...rest } = this.live;
        return { Attributes: { ...rest, ...(FilterPolicy !== "{}" && { FilterPolicy, FilterPolicyScope }) } };
      },
      SetSubscriptionAttributes: ({ AttributeName, AttributeValue }) => {
        const next = { ...this.live, [AttributeName]: AttributeValue };
        if (next.FilterPolicy === NESTED && next.FilterPolicyScope !== "MessageBody") throw refusal();
        this.live = next;
      },
    });
  }

  get listed() {
    return { ...this.live, SubscriptionArn: this.live!.PendingConfirmation === "true" ? "PendingConfirmation" : ARN };
  }

  get attributesSet() {
    return this.writes.map(({ SetSubscriptionAttributes: set }) => [set.AttributeName, set.AttributeValue]);
  }

  get said() {
    return Object.values(this.conditions).join("\n");
  }

  subscribe({ Protocol, Endpoint, Attributes = {}, ReturnSubscriptionArn = true }) {
    const PendingConfirmation = String(Protocol !== "sqs");
    const shown = Endpoint.replace(":secret@", ":****@");
    this.live ??= { TopicArn: topicArn, Protocol, Endpoint: shown, PendingConfirmation, ...Attributes };
    this.isListed = true;
    return { SubscriptionArn: ReturnSubscriptionArn ? ARN : "pending confirmation" };
  }
}

describe("an unconfirmed subscription", () => {
  test("is Ready if it is by email, and says what SNS waits for until that has come", async () => {
    const t = new Topic();
    await t.apply(email);
    expect(t.writes).toMatchObject([{ Subscribe: { ReturnSubscriptionArn: true } }]);
    expect([t.conditions, t.record.id, t.status.pendingConfirmation]).toMatchObject([READY, ARN, true]);
    expect(t.said).toContain("ops@example.com to confirm");
    t.live!.PendingConfirmation = "false";
    await t.wait(PAST_A_POLL);
    expect(t.said).not.toContain("to confirm");
  });

  test("is not Ready if its endpoint should confirm by itself, and its password is neither drift nor shown", async () => {
    const t = new Topic();
    const endpoint = "https://ann:secret@example.com/hook";
    await t.apply({
      topicArn,
      protocol: "https",
      endpoint,
      endpointAutoConfirms: true,
      confirmationTimeoutInMinutes: 5,
    });
    expect(t.conditions.Ready).toContain("Waiting for https://ann:****@example.com/hook to confirm");
    expect(t.said).toContain("confirmationTimeoutInMinutes has no effect");
    t.live!.PendingConfirmation = "false";
    await t.wait(PAST_A_POLL);
    expect([t.conditions, t.operations]).toMatchObject([READY, ["Subscribe"]]);
  });

  test("is left to expire when its object is deleted", async () => {
    const t = new Topic();
    await t.given(email);
    await t.remove();
    expect([t.peek(t.key), t.writes]).toEqual([undefined, []]);
  });

  test.each([0, PAST_A_POLL])("is found again after a lost answer and %i ms without a provider", async (downtime) => {
    const t = new Topic();
    t.script.Subscribe = (input) => {
      (t.script.Subscribe = (again) => t.subscribe(again))(input);
      throw timeout();
    };
    await t.apply(email, {}, 5000);
    t.replicas.at(-1)!.kill();
    await t.wait(downtime);
    t.restart();
    await t.wait();
    expect([t.conditions, t.record.id, t.operations]).toMatchObject([READY, ARN, ["Subscribe", "Subscribe"]]);
  });
});

describe("somebody else's subscription", () => {
  test.each([email, queue])("by $protocol is taken only by its ARN", async (spec) => {
    const t = new Topic();
    t.subscribe({ Protocol: spec.protocol, Endpoint: spec.endpoint });
    await t.apply(spec, {}, PAST_A_POLL);
    expect(t.conditions.Synced).toContain("this object did not create it");
    await t.annotate({ [ANNOTATIONS.externalName]: ARN });
    expect([t.conditions, t.writes]).toMatchObject([READY, []]);
  });

  test("is seen even on a topic that we may not list", async () => {
    const t = new Topic();
    t.subscribe({ Protocol: "sqs", Endpoint: queue.endpoint });
    t.script.ListSubscriptionsByTopic = () => {
      throw new AwsError({ code: "AuthorizationErrorException", detail: "no", class: "denied", outcome: "none" });
    };
    await t.apply(queue);
    expect([t.conditions.Synced, t.writes]).toEqual([expect.stringContaining(ARN), []]);
  });
});

test("one that can be read but is no longer on its topic is made again", async () => {
  const t = new Topic();
  await t.given(queue);
  t.isListed = false;
  await t.wait(PAST_A_POLL);
  expect(t.operations).toEqual(["Subscribe"]);
});

test("a filter's scope widens before its policy and narrows after it", async () => {
  const t = new Topic();
  await t.given({ ...queue, filterPolicy: FLAT });
  await t.edit({ filterPolicy: NESTED, filterPolicyScope: "MessageBody" });
  await t.edit({ filterPolicy: FLAT, filterPolicyScope: null });
  await t.edit({ filterPolicy: null });
  expect(t.attributesSet).toEqual([
    ["FilterPolicyScope", "MessageBody"],
    ["FilterPolicy", NESTED],
    ["FilterPolicy", FLAT],
    ["FilterPolicyScope", "MessageAttributes"],
    ["FilterPolicy", "{}"],
  ]);
});

test("a scope that outlasts its policy is no drift", async () => {
  const t = new Topic();
  await t.given({ ...queue, filterPolicy: NESTED, filterPolicyScope: "MessageBody" });
  await t.edit({ filterPolicy: null }, 2 * PAST_A_POLL);
  expect(t.attributesSet).toEqual([["FilterPolicy", "{}"]]);
  expect(t.said).toContain("filterPolicyScope has no effect");
});

test("a redrive policy is removed with no value at all", async () => {
  const t = new Topic();
  await t.given({ ...queue, redrivePolicy: '{"deadLetterTargetArn":"arn"}' });
  await t.edit({ redrivePolicy: null });
  expect(t.attributesSet).toEqual([["RedrivePolicy", undefined]]);
});
