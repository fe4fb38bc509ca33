import type { FamilySettings } from "@hawser/binding";

export default {
  name: "sqs",
  sdk: { package: "@aws-sdk/client-sqs", client: "SQSClient" },
  tags: { add: "TagQueue", remove: "UntagQueue", list: "ListQueueTags" },
} satisfies FamilySettings;
