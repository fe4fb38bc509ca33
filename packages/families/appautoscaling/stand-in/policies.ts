/** moto has no predictive policies, gives a policy a new ARN at each Put and needs no target, so policies are kept here. */
import { randomUUID } from "node:crypto";
import { invalid, missing, type ScalingMends, targetAt, targetsAt } from "./state.ts";

export const policyMends: ScalingMends = {
  PutScalingPolicy(input, context) {
    const { ServiceNamespace, ResourceId = "", ScalableDimension, PolicyName = "" } = input;
    const { policies } = targetAt(context, input);
    const old = policies.get(PolicyName);
    const PolicyType = input.PolicyType ?? old?.PolicyType ?? "StepScaling";
    const member = `${PolicyType}PolicyConfiguration` as const;
    const configuration = input[member] ?? old?.[member];
    if (!configuration) throw invalid(`A ${PolicyType} policy needs its configuration.`);
    const arn = (service: string, resource: string): string =>
      `arn:${context.partition}:${service}:${context.region}:${context.account}:${resource}`;
    const path = `resource/${ServiceNamespace ?? ""}/${ResourceId}:policyName/${PolicyName}`;
    const { PolicyARN = arn("autoscaling", `scalingPolicy:${randomUUID()}:${path}`), CreationTime = new Date() } =
      old ?? {};
    // Each Put replaces the alarms.
    const Alarms = (PolicyType === "TargetTrackingScaling" ? ["High", "Low"] : [])
      .map((side) => `TargetTracking-${ResourceId}-Alarm${side}-${randomUUID()}`)
      .map((AlarmName) => ({ AlarmName, AlarmARN: arn("cloudwatch", `alarm:${AlarmName}`) }));
    const key = { ServiceNamespace, ResourceId, ScalableDimension, PolicyName };
    policies.set(PolicyName, { ...key, PolicyARN, CreationTime, PolicyType, Alarms, [member]: configuration });
    return { PolicyARN, Alarms };
  },
  DescribeScalingPolicies: (input, context) => ({
    ScalingPolicies: targetsAt(context, input)
      .flatMap(({ policies }) => [...policies.values()])
      .filter(({ PolicyName = "" }) => input.PolicyNames?.includes(PolicyName) ?? true),
  }),
  DeleteScalingPolicy(input, context) {
    if (!targetAt(context, input).policies.delete(input.PolicyName)) throw missing("scaling policy");
    return {};
  },
};
