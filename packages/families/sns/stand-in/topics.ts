import type { SNS } from "@aws-sdk/client-sns";
import { AwsError, type Mends, Replay, respellPolicy } from "@hawser/stand-in";
import { invalid, parsed, type State, withoutCleared } from "./state.ts";

const FIFO_ONLY = /^(ArchivePolicy|ContentBasedDeduplication|FifoThroughputScope)$/;
const ANY_TOPIC = /^(DisplayName|KmsMasterKeyId|SignatureVersion|TracingConfig|\w+Feedback(RoleArn|SampleRate))$/;

/** moto keeps few attributes, checks none, and hands documents back as they were written. */
export const topicMends: Mends<SNS, State> = {
  async CreateTopic(input, { moto, all, state, arn }) {
    const TopicArn = arn(input.Name ?? "");
    if ((await all("ListTopics", "Topics")).some((topic) => topic.TopicArn === TopicArn))
      return new Replay({ TopicArn });
    const created = await moto.createTopic(input);
    Object.assign(state.attributesOf(TopicArn), input.Attributes);
    return created;
  },
  async GetTopicAttributes(input, { moto, state }) {
    const { Attributes } = await moto.getTopicAttributes(input);
    return {
      Attributes: { DisplayName: "", ...withoutCleared({ ...Attributes, ...state.attributesOf(input.TopicArn) }) },
    };
  },
  async SetTopicAttributes(input, { moto, state, partition }) {
    const { TopicArn = "", AttributeName: name = "", AttributeValue: value = "" } = input;
    await moto.getTopicAttributes({ TopicArn });
    if (name === "Policy") {
      const policy = JSON.stringify({ Version: "2008-10-17", ...parsed(name, value) });
      return moto.setTopicAttributes({ ...input, AttributeValue: respellPolicy(policy, partition) });
    }
    if (name === "DeliveryPolicy") {
      const http = value && { disableSubscriptionOverrides: false, ...(parsed(name, value).http as object) };
      return moto.setTopicAttributes({ ...input, AttributeValue: http && JSON.stringify({ http }) });
    }
    if (!ANY_TOPIC.test(name) && !(FIFO_ONLY.test(name) && TopicArn.endsWith(".fifo"))) throw invalid("AttributeName");
    if (name === "ArchivePolicy") parsed(name, value);
    state.attributesOf(TopicArn)[name] = value;
    return {};
  },
  async DeleteTopic(input, { moto, state }) {
    if (withoutCleared(state.attributesOf(input.TopicArn)).ArchivePolicy !== undefined)
      throw new AwsError("InvalidStateException", "Invalid state: Cannot delete a topic with an ArchivePolicy");
    state.forget(input.TopicArn);
    return moto.deleteTopic(input);
  },
};
