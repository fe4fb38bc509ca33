import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Group } from "../generated/group.ts";

const ARN = "arn:aws:logs:us-east-1:111111111111:log-group:thing";
const described = (more: object = {}) => ({ logGroupName: "thing", arn: `${ARN}:*`, creationTime: 1, ...more });

/** The group is on the second page, after one whose name only begins the same. */
function logs(live?: object) {
  const aws = { group: live as any, tags: {}, taggedArns: new Set<string>() };
  const s = new Scripted(Group, {
    CreateLogGroup: ({ tags, ...input }) => void Object.assign(aws, { group: described(input), tags }),
    DescribeLogGroups: ({ nextToken }) =>
      nextToken
        ? { logGroups: aws.group ? [aws.group] : [] }
        : { logGroups: [described({ logGroupName: "thing-2" })], nextToken: "more" },
    PutRetentionPolicy: (input) => void Object.assign(aws.group, input),
    DeleteRetentionPolicy: () => void (aws.group.retentionInDays = undefined),
    DeleteLogGroup: () => void (aws.group = undefined),
    ListTagsForResource: ({ resourceArn }) => (aws.taggedArns.add(resourceArn), { tags: aws.tags }),
    TagResource: ({ tags }) => void (aws.tags = { ...aws.tags, ...tags }),
  });
  return { s, aws };
}

test("a longer name is another group, and the ARN has no :*", async () => {
  const { s, aws } = logs();
  await s.apply({ retentionInDays: 7 });
  expect(s.operations).toEqual(["CreateLogGroup", "PutRetentionPolicy"]);
  expect([s.conditions, s.status.arn, [...aws.taggedArns]]).toMatchObject([READY, ARN, [ARN]]);
});

test("a retention of zero is never sent: it deletes the one that there is", async () => {
  const { s, aws } = logs();
  await s.apply({ retentionInDays: 0 });
  aws.group.retentionInDays = 7;
  await s.wait(2 * PAST_A_POLL);
  expect(s.operations).toEqual(["CreateLogGroup", "DeleteRetentionPolicy"]);
});

test.each([
  [{ retentionPolicyName: "all" }, "the account policy all decides it"],
  [{ logGroupClass: "DELIVERY" }, "AWS fixes it"],
])("a retention that the group cannot set is a warning, and no write: %j", async (live, why) => {
  const { s } = logs(described({ retentionInDays: 1, ...live }));
  await s.apply({ retentionInDays: 7 }, {}, 2 * PAST_A_POLL);
  expect(s.operations).not.toContain("PutRetentionPolicy");
  expect(JSON.stringify(s.conditions)).toContain(why);
});

test("a group that Lambda made first is adopted, and keeps a retention that the spec leaves out", async () => {
  const { s } = logs(described({ retentionInDays: 30 }));
  await s.apply();
  expect(s.operations.filter((name) => name !== "TagResource")).toEqual([]);
  expect([s.conditions, s.spec.retentionInDays]).toMatchObject([READY, undefined]);
});

test("a group that Lambda makes again during the delete is left alone", async () => {
  const { s, aws } = logs();
  await s.given();
  s.script.DeleteLogGroup = () => void (aws.group = described({ creationTime: 2 }));
  await s.remove(PAST_A_POLL);
  expect([s.operations, s.peek(s.key)]).toEqual([["DeleteLogGroup"], undefined]);
});

test("skipDestroy keeps the group", async () => {
  const { s } = logs();
  await s.given({ skipDestroy: true });
  await s.remove();
  expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
});

test("a protected group that vanishes is not replaced by an empty one", async () => {
  const { s, aws } = logs();
  await s.given({ deletionProtectionEnabled: true });
  aws.group = undefined;
  await s.wait(2 * PAST_A_POLL);
  expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining(ANNOTATIONS.recreate)]);
});

test("a key whose policy is new is a wait", async () => {
  const { s } = logs();
  const create = s.script.CreateLogGroup!;
  s.script.CreateLogGroup = () => {
    throw refusal("AccessDeniedException", "The specified KMS key does not exist or is not allowed to be used");
  };
  await s.apply({ kmsKeyId: "arn:aws:kms:us-east-1:111111111111:key/1" }, {}, 30_000);
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("the key to allow") });
  s.script.CreateLogGroup = create;
  await s.wait();
  expect(s.conditions).toMatchObject(READY);
});
