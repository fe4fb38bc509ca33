import { ListQueuesCommand } from "@aws-sdk/client-sqs";
import { type Discovery, type DiscoveryRule, discoveryRule as rule } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { QueueTypes } from "../../generated/index.ts";
import { DOCUMENT_FIELDS, type DocumentField, DOCUMENTS } from "../documents.ts";

const setting = (field: DocumentField): DiscoveryRule => ({
  only: ({ Attributes }) => Boolean(asFields(Attributes)[DOCUMENTS[field].attribute]),
  declaredBy: ({ forProvider, initProvider }) => (forProvider[field] ?? initProvider?.[field]) !== undefined,
});

export const discovery: Discovery = {
  page: "NextToken",
  commands: { ListQueues: ListQueuesCommand },
  kinds: {
    Queue: rule<QueueTypes>({
      // Without MaxResults, AWS stops at 1,000 queues and does not say that there are more.
      find: async ({ items }) =>
        (await items<string>("ListQueues", "QueueUrls", { MaxResults: 1000 })).map((id) => ({ id })),
      // Each document gets an object of its own.
      leaveOut: (_queue, { kmsMasterKeyId }) => [
        ...DOCUMENT_FIELDS,
        kmsMasterKeyId ? "sqsManagedSseEnabled" : "kmsDataKeyReusePeriodSeconds",
      ],
      keepZero: ["sqsManagedSseEnabled", "visibilityTimeoutSeconds"],
    }),
    ...Object.fromEntries(DOCUMENT_FIELDS.map((field) => [DOCUMENTS[field].kind, setting(field)])),
  },
};
