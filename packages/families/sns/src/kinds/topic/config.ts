import { afterCreate, createOnly, defineKind, type FieldDefinition, nameAsIdentifier } from "@hawser/binding";
import { samePolicy, via } from "@hawser/binding";
import type { TopicTypes } from "../../../generated/topic.types.ts";
import { isOff, sameDeliveryPolicy, sameDocument } from "../../documents.ts";
import family from "../../family.ts";
import { deleteEffects, readWithPolicyHolder, refuseFifoSettings, whyPolicyIsLeft } from "./hooks.ts";

/** SNS takes one attribute a call. */
const attribute = (name: string): FieldDefinition<TopicTypes> => ({
  create: afterCreate,
  read: `Attributes.${name}`,
  update: via("SetTopicAttributes", "AttributeValue", { with: { AttributeName: name }, asText: true }),
});

/** Each protocol has the same three settings for the logs of its deliveries. */
const feedback = ["Application", "Firehose", "HTTP", "Lambda", "SQS"].flatMap((protocol) =>
  ["FailureFeedbackRoleArn", "SuccessFeedbackRoleArn", "SuccessFeedbackSampleRate"].map(
    (setting) => [protocol.toLowerCase() + setting, attribute(protocol + setting)] as const,
  ),
);

export default defineKind<TopicTypes>(family, "Topic", {
  externalName: nameAsIdentifier("TopicArn", {
    full: (name, { partition, account, place }) => `arn:${partition}:sns:${place.region ?? ""}:${account}:${name}`,
    createdAs: "Name",
  }),
  create: "CreateTopic",
  read: "GetTopicAttributes",
  list: "ListTopics",
  delete: "DeleteTopic",
  protectedWhen: ({ archivePolicy }) => !isOff(archivePolicy),
  fields: {
    ...Object.fromEntries(feedback),
    id: { read: "TopicArn" },
    arn: { read: "TopicArn" },
    owner: { read: "Attributes.Owner" },
    beginningArchiveTime: { read: "Attributes.BeginningArchiveTime", volatile: true },
    fifoTopic: { sdk: "Attributes.FifoTopic", update: createOnly, zero: "notOnCreate" },
    fifoThroughputScope: attribute("FifoThroughputScope"),
    contentBasedDeduplication: attribute("ContentBasedDeduplication"),
    archivePolicy: {
      ...attribute("ArchivePolicy"),
      same: sameDocument,
      remove: { clearTo: "{}" },
      neededForReady: true,
    },
    deliveryPolicy: { ...attribute("DeliveryPolicy"), same: sameDeliveryPolicy },
    displayName: attribute("DisplayName"),
    kmsMasterKeyId: { ...attribute("KmsMasterKeyId"), neededForReady: true },
    policy: {
      ...attribute("Policy"),
      same: samePolicy,
      lateInit: false,
      neededForReady: true,
      frozen: whyPolicyIsLeft,
    },
    signatureVersion: { ...attribute("SignatureVersion"), zero: "unset" },
    tracingConfig: attribute("TracingConfig"),
  },
  hooks: {
    read: readWithPolicyHolder,
    beforeCreate: refuseFifoSettings,
    connection: ({ arn }) => ({ arn }),
    deleteEffects,
  },
});
