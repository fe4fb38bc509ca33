import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Target } from "../generated/target.ts";

const key = { ServiceNamespace: "ecs", ResourceId: "service/shop/web", ScalableDimension: "ecs:service:DesiredCount" };
const spec = {
  ...{ serviceNamespace: key.ServiceNamespace, resourceId: key.ResourceId, scalableDimension: key.ScalableDimension },
  ...{ minCapacity: 2, maxCapacity: 10 },
};
const RoleARN = "arn:aws:iam::111111111111:role/aws-service-role/ecs.application-autoscaling.amazonaws.com/Linked";
const live = { ...key, MinCapacity: 2, MaxCapacity: 10, RoleARN, ScalableTargetARN: "arn:target" };
const imported = { annotations: { [ANNOTATIONS.externalName]: key.ResourceId } };
const register = (MinCapacity: number, MaxCapacity: number) => ({
  RegisterScalableTarget: { ...key, MinCapacity, MaxCapacity },
});

function scaling(target?: object) {
  const aws = { target, tags: {}, actions: [] as object[], policies: [] as object[] };
  const s = new Scripted(Target, {
    DescribeScalableTargets: () => ({ ScalableTargets: [aws.target ?? []].flat() }),
    DescribeScheduledActions: () => ({ ScheduledActions: aws.actions }),
    DescribeScalingPolicies: () => ({ ScalingPolicies: aws.policies }),
    RegisterScalableTarget({ Tags, ...input }) {
      aws.target = { ...live, ...aws.target, ...input, RoleARN };
      aws.tags = Tags ?? aws.tags;
    },
    ListTagsForResource({ ResourceARN }) {
      if (!ResourceARN) throw refusal("ValidationException");
      return { Tags: aws.tags };
    },
    UntagResource: ({ TagKeys }) => void Reflect.deleteProperty(aws.tags, TagKeys[0]),
  });
  const move = (change: object) => {
    aws.target = { ...aws.target, ...change };
    return s.wait(2 * PAST_A_POLL);
  };
  return { s, aws, move };
}

test("a stranger's target is not overwritten", async () => {
  const { s } = scaling({ ...live, MaxCapacity: 50 });
  await s.apply(spec);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("did not create it"), []]);
});

test("zero capacities are sent, and put back", async () => {
  const { s, move } = scaling();
  await s.given({ ...spec, minCapacity: 0, maxCapacity: 0 });
  expect(s.status).toMatchObject({ minCapacity: 0, maxCapacity: 0 });
  await move({ MinCapacity: 1, MaxCapacity: 1 });
  expect(s.writes).toEqual([register(0, 0)]);
});

test.each([
  ["ECS service doesn't exist: service/shop/web", "the resource that it scales"],
  ["Unable to assume IAM role: arn:aws:iam::111111111111:role/new", "its role"],
])("%s is a wait", async (message, awaited) => {
  const { s } = scaling();
  const accept = s.script.RegisterScalableTarget!;
  s.script.RegisterScalableTarget = () => {
    throw refusal("ValidationException", message);
  };
  await s.apply(spec, {}, 30_000);
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining(awaited) });
  s.script.RegisterScalableTarget = accept;
  await s.wait();
  expect(s.conditions).toMatchObject(READY);
});

test("a role that AWS ignores is reported, and not sent again", async () => {
  const { s } = scaling();
  await s.given({ ...spec, roleArn: "arn:aws:iam::111111111111:role/own" });
  await s.wait(2 * PAST_A_POLL);
  expect([s.conditions, s.writes]).toMatchObject([{ ...READY, Warning: expect.stringContaining("roleArn") }, []]);
});

test("a suspension by hand is neither copied nor lifted", async () => {
  const { s, move } = scaling();
  await s.given(spec);
  await move({ SuspendedState: { DynamicScalingInSuspended: true } });
  expect([s.spec.suspendedState, s.writes]).toEqual([undefined, []]);
});

test("a target too old to have an ARN is managed without its tags", async () => {
  const { s } = scaling({ ...live, ScalableTargetARN: undefined });
  await s.apply({ ...spec, maxCapacity: 20, tags: { team: "shop" } }, imported, 2 * PAST_A_POLL);
  expect(s.conditions).toMatchObject({ ...READY, Warning: expect.stringContaining("no ARN") });
  expect(s.writes).toEqual([register(2, 20)]);
});

describe("a bound that has moved", () => {
  const action = (Schedule: string, ScalableTargetAction: object, more: object = {}) => ({
    ...{ ScheduledActionName: "mornings", Schedule, ScalableTargetAction, ...more },
  });
  const [DAILY, ONCE] = ["cron(0 7 * * ? *)", "at(2020-01-01T07:00:00)"];

  test.each([
    ["an action that sets that value", action(ONCE, { MinCapacity: 8 })],
    ["a recurring action that has been edited since", action(DAILY, { MinCapacity: 9 })],
  ])("is left to %s, until that is deleted", async (_what, mover) => {
    const { s, aws, move } = scaling();
    await s.given(spec);
    aws.actions = [mover];
    await move({ MinCapacity: 8 });
    expect(s.conditions).toMatchObject({ ...READY, Warning: expect.stringMatching(/left at 8.*action mornings/) });
    expect(s.writes).toEqual([]);
    aws.actions = [];
    await s.wait(2 * PAST_A_POLL);
    expect([s.writes, s.conditions.Warning]).toEqual([[register(2, 10)], undefined]);
  });

  test.each([
    ["sets only the other bound", action(DAILY, { MaxCapacity: 8 })],
    ["set another value once", action(ONCE, { MinCapacity: 9 })],
    ["has ended", action(DAILY, { MinCapacity: 9 }, { EndTime: new Date(0) })],
  ])("is repaired beside an action that %s", async (_what, bystander) => {
    const { s, aws, move } = scaling();
    await s.given(spec);
    aws.actions = [bystander];
    await move({ MinCapacity: 8 });
    expect(s.writes).toEqual([register(2, 10)]);
  });

  test("stays through an edit of the other bound, and gives way to an edit of its own", async () => {
    const { s, aws } = scaling({ ...live, MinCapacity: 8 });
    aws.actions = [action(DAILY, { MinCapacity: 8 })];
    await s.apply(spec, imported);
    await s.edit({ maxCapacity: 12 });
    await s.edit({ minCapacity: 3 }, 2 * PAST_A_POLL);
    expect(s.writes).toEqual([register(8, 12), register(3, 12)]);
  });

  test("is left to a predictive policy that may raise the maximum, and repaired if it has fallen", async () => {
    const { s, aws, move } = scaling();
    await s.given(spec);
    const forecast = { Mode: "ForecastAndScale", MaxCapacityBreachBehavior: "IncreaseMaxCapacity" };
    aws.policies = [{ PolicyName: "ahead", PredictiveScalingPolicyConfiguration: forecast }];
    await move({ MaxCapacity: 14 });
    expect([s.writes, s.conditions.Warning]).toEqual([[], expect.stringContaining("policy ahead")]);
    await move({ MaxCapacity: 4 });
    expect(s.writes).toEqual([register(2, 10)]);
  });
});
