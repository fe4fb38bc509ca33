import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Policy } from "../generated/policy.ts";
import { ScheduledAction } from "../generated/scheduled-action.ts";

const key = { ServiceNamespace: "ecs", ResourceId: "service/shop/web", ScalableDimension: "ecs:service:DesiredCount" };
const place = { serviceNamespace: "ecs", resourceId: key.ResourceId, scalableDimension: key.ScalableDimension };

function stepPolicy() {
  const StepScalingPolicyConfiguration = { StepAdjustments: [{ MetricIntervalLowerBound: 0, ScalingAdjustment: 1 }] };
  let policy: object = { ...key, PolicyName: "thing", PolicyType: "StepScaling", StepScalingPolicyConfiguration };
  return new Scripted(Policy, {
    DescribeScalingPolicies: () => ({ ScalingPolicies: [policy] }),
    PutScalingPolicy: (input) => void (policy = input),
  });
}
const stepScalingPolicyConfiguration = { stepAdjustment: [{ metricIntervalLowerBound: "0.0", scalingAdjustment: 1 }] };

test("an adopted policy changes its type in one call, without the old type's configuration", async () => {
  const s = stepPolicy();
  await s.apply({ ...place, stepScalingPolicyConfiguration }, {}, 2 * PAST_A_POLL);
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
  await s.edit({
    policyType: "TargetTrackingScaling",
    stepScalingPolicyConfiguration: null,
    targetTrackingScalingPolicyConfiguration: { targetValue: 70 },
  });
  const tracking = { TargetValue: 70, DisableScaleIn: false, ScaleInCooldown: 0, ScaleOutCooldown: 0 };
  const sent = { PolicyType: "TargetTrackingScaling", TargetTrackingScalingPolicyConfiguration: tracking };
  expect(s.writes).toEqual([{ PutScalingPolicy: { ...key, PolicyName: "thing", ...sent } }]);
  expect([s.conditions, s.spec.stepScalingPolicyConfiguration]).toMatchObject([READY, undefined]);
});

const action = { ...place, name: "scale-ecs-up", schedule: "rate(1 day)", scalableTargetAction: { minCapacity: "0" } };
const named = { ...key, ScheduledActionName: action.name };

function actions(existing?: object) {
  let live = existing;
  return new Scripted(ScheduledAction, {
    DescribeScheduledActions: () => ({ ScheduledActions: [live ?? []].flat() }),
    PutScheduledAction: (input) => void (live = { ...live, StartTime: undefined, EndTime: undefined, ...input }),
  });
}

test("a stranger's action is overwritten by nobody, and upstream's external name adopts it", async () => {
  const s = actions({ ...named, Schedule: action.schedule, ScalableTargetAction: { MinCapacity: 0 } });
  await s.apply(action);
  expect(s.conditions.Synced).toContain("did not create it");
  await s.annotate({ [ANNOTATIONS.externalName]: "scale-ecs-up-ecs-service/shop/web" });
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
});

test("an edit keeps the start and the end, in whatever zone they are written, and removing one keeps the other", async () => {
  const s = actions();
  await s.given({ ...action, startTime: "2090-01-01T09:00:00+09:00", endTime: "2091-01-01T00:00:00Z" });
  await s.edit({ timezone: "Asia/Tokyo" }, 2 * PAST_A_POLL);
  await s.edit({ startTime: null }, 2 * PAST_A_POLL);
  const [StartTime, EndTime] = ["2090-01-01T00:00:00.000Z", "2091-01-01T00:00:00.000Z"];
  expect(s.writes).toEqual([
    { PutScheduledAction: { ...named, Timezone: "Asia/Tokyo", StartTime, EndTime } },
    { PutScheduledAction: { ...named, EndTime } },
  ]);
});
