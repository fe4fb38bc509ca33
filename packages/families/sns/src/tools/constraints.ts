import { type Constraints, kindConstraints as of } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

export const constraints: Constraints = {
  Topic: of<Types.TopicTypes>({
    name: {
      length: [1, 256],
      form: { pattern: /^[\w-]*(\.fifo)?$/, words: "letters, digits, underscores and hyphens, and .fifo at the end" },
    },
    fields: {
      displayName: { length: [0, 100] },
      fifoThroughputScope: { oneOf: ["Topic", "MessageGroup"] },
      tracingConfig: { oneOf: ["PassThrough", "Active"] },
    },
  }),
  TopicSubscription: of<Types.TopicSubscriptionTypes>({
    fields: {
      protocol: { oneOf: ["application", "email", "email-json", "firehose", "http", "https", "lambda", "sms", "sqs"] },
      filterPolicyScope: { oneOf: ["MessageAttributes", "MessageBody"] },
    },
  }),
  PlatformApplication: of<Types.PlatformApplicationTypes>({
    name: { length: [1, 256], form: { pattern: /^[\w.-]*$/, words: "letters, digits, underscores, hyphens and dots" } },
  }),
  SMSPreferences: of<Types.SMSPreferencesTypes>({
    fields: { defaultSenderId: { length: [1, 11] }, defaultSmsType: { oneOf: ["Promotional", "Transactional"] } },
  }),
};
