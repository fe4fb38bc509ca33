import { ListQueuesCommand } from "@aws-sdk/client-sqs";
import { type Discovery, discoveryRule } from "@hawser/binding";

export const discovery: Discovery = {
  page: "NextToken",
  commands: { ListQueues: ListQueuesCommand },
  kinds: {
    Queue: discoveryRule({
      // Without MaxResults, SQS gives only one page.
      find: async ({ items }) =>
        (await items<string>("ListQueues", "QueueUrls", { MaxResults: 1000 })).map((id) => ({ id })),
    }),
  },
};
