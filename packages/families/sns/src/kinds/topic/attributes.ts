import { afterCreate, type FieldDefinition, type UpdateContext, via } from "@hawser/binding";
import { asFields, asText } from "@hawser/runtime";
import type { TopicTypes } from "../../../generated/topic.types.ts";

/** SNS takes one attribute a call. */
export const attribute = (name: string): FieldDefinition<TopicTypes> => ({
  create: afterCreate,
  read: `Attributes.${name}`,
  update: via("SetTopicAttributes", "AttributeValue", { with: { AttributeName: name }, asText: true }),
});

/** Terraform sends a rate of 0 where the spec has none, so a role alone must not start the logging of every delivery. */
async function setSuccessRole(protocol: string, { call, resource, want }: UpdateContext<TopicTypes>): Promise<void> {
  const wanted = (setting: string): unknown => asFields(want)[protocol.toLowerCase() + setting];
  const set = (setting: string, AttributeValue: string): Promise<unknown> =>
    call("SetTopicAttributes", { TopicArn: resource.TopicArn, AttributeName: protocol + setting, AttributeValue });
  const role = asText(wanted("SuccessFeedbackRoleArn")) ?? "";
  const rate = wanted("SuccessFeedbackSampleRate") ?? resource.Attributes?.[`${protocol}SuccessFeedbackSampleRate`];
  if (role !== "" && rate === undefined) await set("SuccessFeedbackSampleRate", "0");
  await set("SuccessFeedbackRoleArn", role);
}

/** Each protocol has the same three settings for the logs of its deliveries. */
export const feedbackFields = Object.fromEntries(
  ["Application", "Firehose", "HTTP", "Lambda", "SQS"].flatMap((protocol) => {
    const field = (setting: string, more?: FieldDefinition<TopicTypes>): [string, FieldDefinition<TopicTypes>] => [
      protocol.toLowerCase() + setting,
      { ...attribute(protocol + setting), ...more },
    ];
    return [
      field("FailureFeedbackRoleArn"),
      field("SuccessFeedbackRoleArn", { update: (context) => setSuccessRole(protocol, context) }),
      field("SuccessFeedbackSampleRate"),
    ];
  }),
);
