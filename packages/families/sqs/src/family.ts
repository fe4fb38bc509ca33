import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "sqs",
  sdk: { package: "@aws-sdk/client-sqs", client: "SQSClient" },
  // The SDK would otherwise send each signed request to whatever host a queue's URL names.
  clientOptions: () => ({ useQueueUrlAsEndpoint: false }),
  tags: { add: "TagQueue", remove: "UntagQueue", list: "ListQueueTags", by: "url" },
  unmodelledErrors: ["InvalidParameterValue", "InvalidParameterValueException"],
  defaults: { notFound: ["QueueDoesNotExist"], item: ".", staleReads: true },
});
