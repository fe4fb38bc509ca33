import { IAM } from "@aws-sdk/client-iam";
import { SecretsManager } from "@aws-sdk/client-secrets-manager";
import { SNS } from "@aws-sdk/client-sns";
import { SQS } from "@aws-sdk/client-sqs";
import { describe, expect, test } from "vitest";
import { described, fixtures } from "../../test/fixtures.ts";
import { refused, startForTests } from "../../test/harness.ts";
import { effects } from "../faults.ts";

const { aws, newAccount } = await startForTests(fixtures, (config) => ({
  iam: new IAM(config),
  vault: new SecretsManager(config),
  sns: new SNS(config),
  sqs: new SQS(config),
}));

const jobs = { QueueName: "jobs" };
const trust = { Statement: [{ Effect: "Allow", Action: ["sts:AssumeRole"], Principal: { AWS: "111122223333" } }] };
const role = (RoleName: string) => ({ RoleName, AssumeRolePolicyDocument: JSON.stringify(trust) });
const PolicyArn = "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole";

describe("the inventory", () => {
  test("follows creates, tags, settings and deletes as soon as each is answered", async () => {
    const { account, sqs, names } = newAccount();
    const { QueueUrl } = await sqs.createQueue({ ...jobs, tags: { team: "a" } });
    expect(QueueUrl).toBe(`${aws.endpoint}/${account}/jobs`);
    await sqs.tagQueue({ QueueUrl, Tags: { tier: "b" } });
    expect(aws.inventory({ account })).toEqual([
      { service: "queues", kind: "Queue", id: QueueUrl, name: "jobs", tags: { team: "a", tier: "b" } },
    ]);
    await sqs.setQueueAttributes({ QueueUrl, Attributes: { Policy: JSON.stringify(trust) } });
    expect(names()).toEqual(["Queue jobs", "QueuePolicy jobs"]);
    await sqs.deleteQueue({ QueueUrl });
    expect(names()).toEqual([]);
  });

  test("describes only what a write names, and logs none of its own calls", async () => {
    const { sqs, calls } = newAccount();
    for (const QueueName of ["first", "second"]) await sqs.createQueue({ QueueName });
    described.length = 0;
    const { QueueUrl } = await sqs.createQueue(jobs);
    await sqs.listQueueTags({ QueueUrl });
    expect(described).toEqual([QueueUrl]);
    expect(calls().map(({ mutating }) => mutating)).toEqual([true, true, true, false]);
  });

  test("leaves out an item for as long as its description says so", async () => {
    const { vault, names } = newAccount();
    await vault.createSecret({ Name: "key", SecretString: "a" });
    await vault.deleteSecret({ SecretId: "key" });
    expect(names()).toEqual([]);
    await vault.restoreSecret({ SecretId: "key" });
    expect(names()).toEqual(["Secret key"]);
  });

  test("a listing's error does not pass for AWS's answer", async () => {
    await refused(newAccount().sqs.createQueue({ QueueName: "unlistable" }), "StandInFailure", /inventory of queues/);
  });
});

describe("accounts and regions", () => {
  test("are kept apart, unless a mend reaches into another region", async () => {
    const [one, other] = [newAccount(), newAccount()];
    const { TopicArn } = await one.sns.createTopic({ Name: "news" });
    expect((await other.sns.listTopics({})).Topics).toEqual([]);
    expect((await one.inRegion("eu-west-1").sns.listTopics({})).Topics).toEqual([]);
    await one.sns.addPermission({ TopicArn, Label: "copy", AWSAccountId: ["1"], ActionName: ["Publish"] });
    expect(aws.inventory({ account: one.account, region: "eu-west-1" })).toMatchObject([
      { id: `arn:aws:sns:eu-west-1:${one.account}:copy` },
    ]);
  });

  test("a global service has one state for all regions", async () => {
    const { account, iam, inRegion, names } = newAccount();
    await inRegion("eu-west-1").iam.createRole(role("app"));
    await iam.tagRole({ RoleName: "app", Tags: [{ Key: "k", Value: "v" }] });
    expect(names()).toEqual(["Role app"]);
    expect(aws.inventory({ account, region: "ap-south-1" })).toMatchObject([{ id: "app", tags: { k: "v" } }]);
  });

  test("a forgotten account starts afresh", async () => {
    const { account, sqs, names } = newAccount();
    await sqs.createQueue({ QueueName: "old" });
    aws.forget(account);
    expect((await sqs.createQueue(jobs)).QueueUrl).toBe(`${aws.endpoint}/${account}/jobs`);
    expect(names()).toEqual(["Queue jobs"]);
  });

  test("an AWS-managed policy is there when it is named, and its attachments count for one account", async () => {
    const [{ iam, names }, other] = [newAccount(), newAccount()];
    await iam.createRole(role("app"));
    await iam.attachRolePolicy({ RoleName: "app", PolicyArn });
    expect(names()).toEqual(["Role app", `RolePolicyAttachment ${PolicyArn}`]);
    expect((await iam.listPolicies({ Scope: "Local" })).Policies).toEqual([]);
    expect((await other.iam.getPolicy({ PolicyArn })).Policy?.AttachmentCount).toBe(0);
    await refused(iam.attachRolePolicy({ RoleName: "app", PolicyArn: `${PolicyArn}2` }), "NoSuchEntityException");
    await iam.detachRolePolicy({ RoleName: "app", PolicyArn });
    expect(names()).toEqual(["Role app"]);
  });
});

describe("mends", () => {
  test("one changes the input", async () => {
    const { iam } = newAccount();
    await iam.createRole(role("app"));
    const { Role } = await iam.getRole({ RoleName: "app" });
    expect(decodeURIComponent(Role!.AssumeRolePolicyDocument!)).toContain("arn:aws:iam::111122223333:root");
  });

  test("one keeps state and throws, and the error has its query code too", async () => {
    const { sqs, hold, accepted } = newAccount();
    const release = hold("queueNameBlocked");
    await sqs.deleteQueue({ QueueUrl: (await sqs.createQueue(jobs)).QueueUrl });
    const error = { name: "QueueDeletedRecently", Code: "AWS.SimpleQueueService.QueueDeletedRecently" };
    await expect(sqs.createQueue(jobs)).rejects.toMatchObject(error);
    release();
    await sqs.createQueue(jobs);
    expect(accepted("CreateQueue")).toEqual([true, false, true]);
  });

  test("moto's errors are the same from a read and from a write", async () => {
    const { sqs, iam, calls } = newAccount();
    const missing = { name: "QueueDoesNotExist", Code: "AWS.SimpleQueueService.NonExistentQueue" };
    await expect(sqs.getQueueUrl(jobs)).rejects.toMatchObject(missing);
    await expect(sqs.purgeQueue({ QueueUrl: "jobs" })).rejects.toMatchObject(missing);
    await refused(iam.getRole({ RoleName: "app" }), "NoSuchEntityException");
    await refused(iam.deleteRole({ RoleName: "app" }), "NoSuchEntityException");
    expect(calls().map(({ status, errorCode }) => `${status} ${errorCode}`)).toEqual([
      ...["400 QueueDoesNotExist", "400 QueueDoesNotExist"],
      ...["404 NoSuchEntity", "404 NoSuchEntity"],
    ]);
  });

  test("an operation that moto lacks says that it needs one", async () => {
    await refused(newAccount().sqs.cancelMessageMoveTask({ TaskHandle: "a" }), "MotoFailure", /needs a mend/);
  });
});

describe("the wire", () => {
  test("carries maps and blobs in a form, and maps in XML", async () => {
    const { sns, calls } = newAccount();
    const topic = { Name: "news", Attributes: { DisplayName: "a & b" } };
    const { TopicArn } = await sns.createTopic(topic);
    const { Attributes } = await sns.getTopicAttributes({ TopicArn });
    expect(Attributes).toMatchObject({ DisplayName: "a & b", Added: "<by a mend>" });
    const MessageAttributes = { "a.b": { DataType: "Binary", BinaryValue: Uint8Array.of(0, 255) } };
    await sns.publish({ TopicArn, Message: "m", MessageAttributes });
    expect([calls()[0]?.input, calls()[2]?.input.MessageAttributes]).toEqual([topic, MessageAttributes]);
  });

  test("carries blobs and times in JSON", async () => {
    const { vault } = newAccount();
    await vault.createSecret({ Name: "key", SecretBinary: Uint8Array.of(0, 255, 128) });
    const { SecretBinary, CreatedDate } = await vault.getSecretValue({ SecretId: "key" });
    expect([...SecretBinary!]).toEqual([0, 255, 128]);
    expect(CreatedDate?.getFullYear()).toBeGreaterThan(2020);
  });

  test("refuses input that the SDK's model does not allow", async () => {
    const { iam, sqs } = newAccount();
    await refused(sqs.createQueue({ QueueName: undefined }), "ValidationException", /QueueName is required/);
    await refused(iam.listPolicies({ Scope: "Mine" as never }), "ValidationError", /Scope must be one of/);
  });

  test("counts as reads the operations that a service says are", async () => {
    const { vault, calls } = newAccount();
    await vault.batchGetSecretValue({ SecretIdList: ["key"] });
    expect(calls()).toMatchObject([{ mutating: false }]);
  });
});

describe("idempotency tokens", () => {
  const secret = { Name: "key", SecretString: "a", ClientRequestToken: "t".repeat(32) };

  test("a create whose answer was lost is replayed, unless its input differs", async () => {
    const { account, vault, accepted } = newAccount();
    aws.inject({ account, effect: effects.drop("after") });
    await expect(vault.createSecret(secret)).rejects.toThrow(/socket hang up|ECONNRESET/);
    expect((await vault.createSecret(secret)).ARN).toBe(aws.inventory({ account })[0]!.id);
    await refused(vault.createSecret({ ...secret, Name: "other" }), "ResourceExistsException", /other parameters/);
    await newAccount().vault.createSecret({ ...secret, Name: "other" });
    expect(accepted("CreateSecret")).toEqual([true, false, false]);
  });

  test("a token ends with what it made", async () => {
    const { vault, accepted } = newAccount();
    await vault.createSecret(secret);
    await vault.deleteSecret({ SecretId: "key", ForceDeleteWithoutRecovery: true });
    await vault.createSecret(secret);
    expect(accepted("CreateSecret")).toEqual([true, true]);
  });
});

describe("read lag", () => {
  test("hides a new resource from reads and listings, but not from writes or the inventory", async () => {
    const { sqs, hold, names } = newAccount();
    const old = await sqs.createQueue({ QueueName: "old-jobs" });
    const release = hold("readLag");
    const { QueueUrl } = await sqs.createQueue(jobs);
    await sqs.tagQueue({ QueueUrl, Tags: { k: "v" } });
    await sqs.setQueueAttributes({ QueueUrl: old.QueueUrl, Attributes: { Policy: JSON.stringify(trust) } });
    await refused(sqs.getQueueUrl(jobs), "QueueDoesNotExist");
    await refused(sqs.listQueueTags({ QueueUrl }), "QueueDoesNotExist");
    await sqs.listQueueTags({ QueueUrl: old.QueueUrl });
    expect((await sqs.listQueues({})).QueueUrls).toEqual([old.QueueUrl]);
    expect((await sqs.listQueues({ QueueNamePrefix: "jobs" })).QueueUrls).toEqual([]);
    expect(names()).toContain("Queue jobs");
    release();
    expect((await sqs.listQueueTags({ QueueUrl })).Tags).toEqual({ k: "v" });
  });

  test("hides a new attachment from its parent alone, and no namesake of another kind", async () => {
    const { iam, hold } = newAccount();
    for (const name of ["app", "old"]) await iam.createRole(role(name));
    await iam.attachRolePolicy({ RoleName: "old", PolicyArn });
    hold("readLag");
    await iam.attachRolePolicy({ RoleName: "app", PolicyArn });
    await iam.createUser({ UserName: "app" });
    await refused(iam.getUser({ UserName: "app" }), "NoSuchEntityException");
    expect((await iam.listAttachedRolePolicies({ RoleName: "app" })).AttachedPolicies).toEqual([]);
    expect((await iam.listAttachedRolePolicies({ RoleName: "old" })).AttachedPolicies).toHaveLength(1);
    await iam.getPolicy({ PolicyArn });
  });
});

describe("faults", () => {
  test.each([
    ["throttling", effects.throttling(), "ThrottlingException", false],
    ["an expired token", effects.expiredToken(), "ExpiredTokenException", false],
    ["a named error", effects.error("RequestThrottled", 400), "RequestThrottled", false],
    ["an error after", effects.serverError("after"), "InternalFailure", true],
    ["a drop before", effects.drop("before"), "TimeoutError", false],
    ["a drop after", effects.drop("after"), "TimeoutError", true],
    ["a late landing", effects.landLate(1), "TimeoutError", true],
  ])("%s fails the client, and the inventory says whether it took effect", async (_name, effect, error, tookEffect) => {
    const { account, sqs, accepted, names } = newAccount();
    aws.inject({ account, service: "queues", operation: "CreateQueue", effect });
    await refused(sqs.createQueue(jobs), error);
    await aws.idle(account);
    expect([accepted("CreateQueue"), names().length]).toEqual([[tookEffect], Number(tookEffect)]);
  });

  test("callbacks see the inventory on either side of a write", async () => {
    const { account, sqs, names } = newAccount();
    const seen: string[][] = [];
    for (const when of ["before", "after"] as const) {
      aws.inject({ account, effect: effects.callback(when, () => seen.push(names())) });
    }
    await sqs.createQueue(jobs);
    expect(seen).toEqual([[], ["Queue jobs"]]);
  });
});
