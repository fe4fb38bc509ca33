import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, Scripted, timeout } from "../../../../test/simulation/mapper/scripted.ts";
import { ResourcePolicy } from "../generated/resource-policy.ts";

const resourceArn = "arn:aws:logs:us-east-1:111111111111:log-group:/shop/orders";
const allowing = (Action: string) => JSON.stringify({ Statement: [{ Effect: "Allow", Principal: "*", Action }] });
const [ours, other] = [allowing("logs:PutLogEvents"), allowing("logs:CreateLogStream")];

function groupWith(policyDocument?: string) {
  const aws = { policyDocument, revision: 0 };
  const s = new Scripted(ResourcePolicy, {
    DescribeResourcePolicies: ({ policyScope }) => ({
      resourcePolicies:
        policyScope === "RESOURCE" && aws.policyDocument
          ? [{ resourceArn, policyDocument: aws.policyDocument, revisionId: String(aws.revision) }]
          : [],
    }),
    PutResourcePolicy: ({ policyDocument }) => void Object.assign(aws, { policyDocument, revision: aws.revision + 1 }),
    DeleteResourcePolicy: () => void (aws.policyDocument = undefined),
  });
  return { s, aws };
}

test("a group's policy goes by the group's ARN and the latest revision, and never by a name", async () => {
  const { s } = groupWith();
  await s.apply({ resourceArn, policyDocument: ours });
  await s.edit({ policyDocument: other });
  expect([s.conditions, s.status.id]).toMatchObject([READY, resourceArn]);
  await s.remove();
  expect(s.writes).toEqual([
    { PutResourcePolicy: { resourceArn, policyDocument: ours } },
    { PutResourcePolicy: { resourceArn, policyDocument: other, expectedRevisionId: "1" } },
    { DeleteResourcePolicy: { resourceArn, expectedRevisionId: "2" } },
  ]);
});

test("a stranger's policy on the group stays until the external name says to take it over", async () => {
  const { s, aws } = groupWith(other);
  await s.apply({ resourceArn, policyDocument: ours });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("did not create"), []]);
  await s.annotate({ [ANNOTATIONS.externalName]: resourceArn });
  await s.wait(PAST_A_POLL);
  expect([s.conditions, aws.policyDocument]).toMatchObject([READY, ours]);
});

test("a group's policy is found after its create's answer was lost", async () => {
  const { s } = groupWith();
  const put = s.script.PutResourcePolicy!;
  s.script.PutResourcePolicy = (input) => {
    put(input);
    throw timeout();
  };
  await s.apply({ resourceArn, policyDocument: ours }, {}, PAST_A_POLL);
  expect([s.conditions, s.operations]).toMatchObject([READY, ["PutResourcePolicy"]]);
});

test("a group's ARN is never taken for the name of a policy of the account", async () => {
  const { s } = groupWith(ours);
  await s.apply({ policyDocument: ours }, { annotations: { [ANNOTATIONS.externalName]: resourceArn } });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("set resourceArn"), []]);
});
