import { expect, test } from "vitest";
import { READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Topic } from "../generated/topic.ts";

function sns() {
  const aws = { attributes: undefined as object | undefined, tags: [], knowsRole: false };
  const s = new Scripted(Topic, {
    CreateTopic({ Name, Tags }) {
      Object.assign(aws, { attributes: {}, tags: Tags });
      return { TopicArn: `arn:aws:sns:us-east-1:111111111111:${Name}` };
    },
    ListTagsForResource: () => ({ Tags: aws.tags }),
    GetTopicAttributes() {
      if (!aws.attributes) throw refusal("NotFoundException");
      return { Attributes: aws.attributes };
    },
    SetTopicAttributes({ AttributeName, AttributeValue }) {
      if (AttributeName.endsWith("RoleArn") && !aws.knowsRole)
        throw refusal("InvalidParameterException", `${AttributeValue} is not a valid role to allow SNS to write logs`);
      Object.assign(aws.attributes!, { [AttributeName]: AttributeValue });
    },
  });
  return { s, aws };
}

test("a role that SNS does not know yet is a wait", async () => {
  const { s, aws } = sns();
  await s.apply({ sqsFailureFeedbackRoleArn: "arn:aws:iam::111111111111:role/logs" }, {}, 30_000);
  expect(s.conditions.Synced).toBe(READY.Synced);
  expect(s.conditions.Ready).toContain("Waiting for a new role or user to reach SNS");
  aws.knowsRole = true;
  await s.wait();
  expect([s.conditions, aws.attributes]).toMatchObject([
    READY,
    { SQSFailureFeedbackRoleArn: expect.stringContaining("logs") },
  ]);
});

test.each([
  [{}, "0"],
  [{ sqsSuccessFeedbackSampleRate: 25 }, "25"],
])("a role for successful deliveries, with %j, logs %s in 100", async (spec, rate) => {
  const { s, aws } = sns();
  aws.knowsRole = true;
  const role = "arn:aws:iam::111111111111:role/logs";
  await s.apply({ sqsSuccessFeedbackRoleArn: role, ...spec });
  expect(s.conditions).toMatchObject(READY);
  expect(aws.attributes).toEqual({ SQSSuccessFeedbackRoleArn: role, SQSSuccessFeedbackSampleRate: rate });
  expect(s.operations).toEqual(["CreateTopic", "SetTopicAttributes", "SetTopicAttributes"]);
});

test.each([{ contentBasedDeduplication: true }, { archivePolicy: '{"MessageRetentionPeriod":"7"}' }])(
  "%j makes no standard topic",
  async (spec) => {
    const { s } = sns();
    await s.apply(spec);
    expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("needs fifoTopic: true"), []]);
  },
);
