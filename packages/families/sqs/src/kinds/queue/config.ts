import { createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { QueueTypes } from "../../../generated/queue.types.ts";
import family from "../../family.ts";
import { nameInUrl, queueUrls } from "../../queue-url.ts";
import { NEW_DEAD_LETTER_QUEUE, NEW_KEY, NEW_PRINCIPAL } from "../../waits.ts";
import { needsKey, switchEncryption } from "./encryption.ts";
import { lostMessages, readQueue, withName } from "./hooks.ts";
import { sharedDocument } from "./setting-objects.ts";

export default defineKind<QueueTypes>(family, "Queue", {
  // CreateQueue answers a name that is taken with that queue's URL.
  externalName: identifierFromProvider("QueueUrl", { uniqueBy: "name", spelt: queueUrls }),
  token: "tag",
  incarnation: "Attributes.CreatedTimestamp",
  holdsData: true,
  protectedWhen: () => true,
  create: "CreateQueue",
  read: "GetQueueAttributes",
  readWith: { AttributeNames: ["All"] },
  update: "SetQueueAttributes",
  delete: "DeleteQueue",
  uses: ["GetQueueUrl"],
  waitsOn: [
    { code: "QueueDeletedRecently", for: "the name of a deleted queue to be free again" },
    NEW_PRINCIPAL,
    NEW_KEY,
    ...NEW_DEAD_LETTER_QUEUE,
  ],
  fields: {
    arn: { read: "Attributes.QueueArn" },
    url: { read: "QueueUrl" },
    name: { create: "QueueName", read: "QueueUrl", decode: nameInUrl, update: createOnly },
    delaySeconds: { sdk: "Attributes.DelaySeconds", default: 0 },
    maxMessageSize: { sdk: "Attributes.MaximumMessageSize", default: 262_144 },
    messageRetentionSeconds: { sdk: "Attributes.MessageRetentionPeriod", default: 345_600 },
    receiveWaitTimeSeconds: { sdk: "Attributes.ReceiveMessageWaitTimeSeconds", default: 0 },
    visibilityTimeoutSeconds: { sdk: "Attributes.VisibilityTimeout", default: 30 },
    // A standard queue refuses the attributes of FIFO queues, even as false.
    fifoQueue: { sdk: "Attributes.FifoQueue", update: createOnly, zero: "notOnCreate" },
    contentBasedDeduplication: { sdk: "Attributes.ContentBasedDeduplication", zero: "notOnCreate" },
    deduplicationScope: { sdk: "Attributes.DeduplicationScope", together: "throughput" },
    fifoThroughputLimit: { sdk: "Attributes.FifoThroughputLimit", together: "throughput" },
    kmsMasterKeyId: {
      sdk: "Attributes.KmsMasterKeyId",
      lateInit: (spec) => spec.sqsManagedSseEnabled !== true,
      neededForReady: true,
      together: "encryption",
      adjust: switchEncryption,
    },
    // It is on by default, and a copy of that would stand in the way of a key that is added later.
    sqsManagedSseEnabled: {
      sdk: "Attributes.SqsManagedSseEnabled",
      lateInit: false,
      remove: { clearTo: true },
      neededForReady: true,
      together: "encryption",
      adjust: switchEncryption,
    },
    kmsDataKeyReusePeriodSeconds: { sdk: "Attributes.KmsDataKeyReusePeriodSeconds", zero: "unset", frozen: needsKey },
    policy: sharedDocument("policy"),
    redrivePolicy: sharedDocument("redrivePolicy"),
    redriveAllowPolicy: sharedDocument("redriveAllowPolicy"),
  },
  hooks: { read: readQueue, beforeCreate: withName, deleteEffects: lostMessages, connection: ({ url }) => ({ url }) },
});
