import { SQS } from "@aws-sdk/client-sqs";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const sqs = new SQS(config);
  for (const QueueUrl of (await sqs.listQueues({})).QueueUrls ?? []) {
    const { Attributes } = await sqs.getQueueAttributes({ QueueUrl, AttributeNames: ["All"] });
    const { CreatedTimestamp, LastModifiedTimestamp, Policy = "{}", ...settings } = Attributes!;
    add("Queue", { ...settings, Policy: JSON.parse(Policy), Tags: (await sqs.listQueueTags({ QueueUrl })).Tags });
  }
};

export default readBack;
