import { createOnly, defineKind, nameAsIdentifier, samePolicy } from "@hawser/binding";
import type { TopicTypes } from "../../../generated/topic.types.ts";
import { isOff, sameDeliveryPolicy, sameDocument } from "../../documents.ts";
import family from "../../family.ts";
import { attribute, feedbackFields } from "./attributes.ts";
import { deleteEffects, readWithPolicyHolder, refuseFifoSettings, whyPolicyIsLeft } from "./hooks.ts";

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
    ...feedbackFields,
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
