import { SQS } from "@aws-sdk/client-sqs";
import { serviceIn } from "@hawser/stand-in";
import { refused, startForTests } from "@hawser/stand-in/testing";
import { expect, test } from "vitest";

const { newAccount } = await startForTests([serviceIn(import.meta.dirname)], (config) => ({ sqs: new SQS(config) }));

async function withQueue(Attributes = {}) {
  const account = newAccount();
  const { sqs } = account;
  const { QueueUrl } = await sqs.createQueue({ QueueName: "jobs", Attributes, tags: { team: "shop" } });
  const set = (changes: object) => sqs.setQueueAttributes({ QueueUrl, Attributes: changes });
  const get = async () => (await sqs.getQueueAttributes({ QueueUrl, AttributeNames: ["All"] })).Attributes!;
  return { ...account, QueueUrl, set, get };
}

test("a deleted queue's name is blocked", async () => {
  const { sqs, hold, QueueUrl } = await withQueue();
  hold("queueNameBlocked");
  await sqs.deleteQueue({ QueueUrl });
  await refused(sqs.createQueue({ QueueName: "jobs" }), "QueueDeletedRecently");
});

test("a repeated create answers with the namesake, and leaves its tags", async () => {
  const { sqs, QueueUrl } = await withQueue();
  expect(await sqs.createQueue({ QueueName: "jobs", tags: { team: "other" } })).toMatchObject({ QueueUrl });
  expect((await sqs.listQueueTags({ QueueUrl })).Tags).toEqual({ team: "shop" });
});

test("a policy is respelled, outlives other writes, and is cleared by no text", async () => {
  const { set, get } = await withQueue({ Policy: '{"Statement":{"Effect":"Allow","Action":["sqs:*"]}}' });
  await set({ DelaySeconds: "5" });
  expect((await get()).Policy).toMatch(/"2008-10-17".*"Action": ?"sqs:\*"/);
  await set({ Policy: "" });
  expect(await get()).not.toHaveProperty("Policy");
});

test("a change may take time to show", async () => {
  const { hold, set, get } = await withQueue();
  hold("queueAttributesStale");
  await set({ DelaySeconds: "5" });
  expect((await get()).DelaySeconds).toBe("0");
});

test("what AWS refuses is refused", async () => {
  const { set } = await withQueue();
  await refused(set({ ContentBasedDeduplication: "false" }), "InvalidAttributeName");
  await refused(set({ DelaySeconds: "901" }), "InvalidAttributeValue");
  await refused(set({ KmsMasterKeyId: "alias/jobs", SqsManagedSseEnabled: "true" }), "InvalidAttributeName");
  await expect(set({ RedrivePolicy: '{"deadLetterTargetArn":"arn:none"}' })).rejects.toThrow(/target does not exist/);
});

test("queues are listed in pages", async () => {
  const { sqs, QueueUrl } = await withQueue();
  await sqs.createQueue({ QueueName: "emails" });
  const { NextToken } = await sqs.listQueues({ MaxResults: 1 });
  expect((await sqs.listQueues({ MaxResults: 1, NextToken })).QueueUrls).toEqual([QueueUrl]);
});
