/** Small services of each protocol, which put the generic layer to work. They are not the families' own. */
import * as iam from "@aws-sdk/client-iam";
import * as secrets from "@aws-sdk/client-secrets-manager";
import * as sns from "@aws-sdk/client-sns";
import * as sqs from "@aws-sdk/client-sqs";
import { AwsError, motoService, respellPolicy, type Wait } from "../src/index.ts";
import { entryOf } from "./harness.ts";

/** The ids of the queues whose tags the inventory has asked for. */
export const described: string[] = [];

const queues = motoService({
  name: "queues",
  sdk: sqs,
  Client: sqs.SQS,
  notFound: "QueueDoesNotExist",
  State: class {
    deleted = new Map<string | undefined, Wait>();
  },
  inventory: {
    Queue: {
      list: async ({ all }) => (await all("ListQueues", "QueueUrls")).map((id) => ({ id, name: id.split("/").pop() })),
      describe: async ({ moto }, { id, name }) => {
        described.push(id);
        if (name === "unlistable") await moto.listQueueTags({ QueueUrl: "missing" });
        return { tags: (await moto.listQueueTags({ QueueUrl: id })).Tags };
      },
    },
    QueuePolicy: {
      of: "Queue",
      list: async ({ moto }, queue) => {
        const { Attributes } = await moto.getQueueAttributes({ QueueUrl: queue.id, AttributeNames: ["All"] });
        return Attributes?.Policy ? [queue] : [];
      },
    },
  },
  mends: {
    // moto frees a deleted queue's name at once.
    CreateQueue: (input, { moto, state }) => {
      if (state.deleted.get(input.QueueName)?.isOver() === false) throw new AwsError("QueueDeletedRecently", "Wait.");
      return moto.createQueue(input);
    },
    DeleteQueue: async (input, { moto, state, wait }) => {
      await moto.deleteQueue(input);
      state.deleted.set(input.QueueUrl?.split("/").pop(), wait("queueNameBlocked"));
      return {};
    },
  },
});

const roles = motoService({
  name: "roles",
  sdk: iam,
  Client: iam.IAM,
  global: true,
  notFound: "NoSuchEntityException",
  inventory: {
    Role: {
      operations: /Role/,
      list: async ({ all }) => (await all("ListRoles", "Roles")).map(({ RoleName }) => ({ id: RoleName })),
      describe: async ({ all }, { id }) => ({ tags: await all("ListRoleTags", "Tags", { RoleName: id }) }),
    },
    RolePolicyAttachment: {
      of: "Role",
      list: async ({ all }, role) =>
        (await all("ListAttachedRolePolicies", "AttachedPolicies", { RoleName: role.id })).map(({ PolicyArn }) => ({
          id: `${role.id}/${PolicyArn ?? ""}`,
          name: PolicyArn,
        })),
    },
    User: {
      operations: /User/,
      list: async ({ all }) => (await all("ListUsers", "Users")).map(({ UserName }) => ({ id: UserName })),
    },
  },
  mends: {
    // moto hands back the document that it was given.
    CreateRole: (input, { moto }) =>
      moto.createRole({ ...input, AssumeRolePolicyDocument: respellPolicy(input.AssumeRolePolicyDocument) }),
  },
});

const topics = motoService({
  name: "topics",
  sdk: sns,
  Client: sns.SNS,
  notFound: "NotFoundException",
  inventory: {
    Topic: { list: async ({ all }) => (await all("ListTopics", "Topics")).map(({ TopicArn }) => ({ id: TopicArn })) },
  },
  mends: {
    GetTopicAttributes: async (input, { moto }) => ({
      Attributes: { ...(await moto.getTopicAttributes(input)).Attributes, Added: "<by a mend>" },
    }),
    // Stands for a write whose effect is in another region.
    AddPermission: async ({ Label }, { inRegion }) => {
      await inRegion("eu-west-1").moto.createTopic({ Name: Label });
      return {};
    },
  },
});

const vault = motoService({
  name: "vault",
  sdk: secrets,
  Client: secrets.SecretsManager,
  notFound: "ResourceNotFoundException",
  reads: ["BatchGetSecretValue"],
  tokenMismatch: "ResourceExistsException",
  inventory: {
    Secret: {
      list: async ({ all }) =>
        (await all("ListSecrets", "SecretList", { IncludePlannedDeletion: true })).map(({ ARN, Name, Tags }) => ({
          id: ARN,
          name: Name,
          tags: Tags,
        })),
      describe: async ({ moto }, { id }) =>
        (await moto.describeSecret({ SecretId: id })).DeletedDate ? undefined : {},
    },
  },
  mends: {
    GetSecretValue: (input, { moto }) => moto.getSecretValue(input),
  },
});

export const fixtures = [
  entryOf(queues, { lags: { queueNameBlocked: 60_000 } }),
  ...[roles, topics, vault].map((service) => entryOf(service)),
];
