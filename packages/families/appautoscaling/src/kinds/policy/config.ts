import { defineKind, type FieldDefinition, type FieldDefinitions, nameAsIdentifier } from "@hawser/binding";
import type { PolicyTypes } from "../../../generated/policy.types.ts";
import family from "../../family.ts";
import { itsTarget, sameNumber, TARGET_KEY } from "../../under-target.ts";

const STEP = "stepScalingPolicyConfiguration";
const TRACKING = "targetTrackingScalingPolicyConfiguration";
const PREDICTIVE = "predictiveScalingPolicyConfiguration";

/** AWS would take an update without it, and keep the one that it has. */
const configurationOf = (type: string, name: keyof PolicyTypes["parameters"]): FieldDefinition<PolicyTypes> => ({
  together: "type",
  lateInit: ({ policyType = type }) => policyType === type,
  frozen: ({ spec, have }) =>
    spec[name] === undefined && (spec.policyType ?? have.policyType) === type ? `a ${type} policy needs it` : undefined,
});

const customized = (metric: "Capacity" | "Load" | "Scaling"): FieldDefinitions<PolicyTypes> => {
  const query = `${PREDICTIVE}.metricSpecification.customized${metric}MetricSpecification.metricDataQuery` as const;
  return {
    [query]: { sdk: "MetricDataQueries" },
    [`${query}.returnData`]: { default: false },
    [`${query}.metricStat.metric.dimension`]: { sdk: "Dimensions", zero: "unset" },
  };
};

export default defineKind<PolicyTypes>(family, "Policy", {
  externalName: nameAsIdentifier("PolicyName", { within: TARGET_KEY, sentAs: ["PolicyNames"] }),
  create: "PutScalingPolicy",
  read: "DescribeScalingPolicies",
  pickFrom: "ScalingPolicies",
  update: "PutScalingPolicy",
  updateReplaces: true,
  delete: "DeleteScalingPolicy",
  waitsOn: [itsTarget, { code: "FailedResourceAccessException", for: "the target's role to reach CloudWatch" }],
  fields: {
    arn: { read: "PolicyARN" },
    alarmArns: { read: "Alarms.*.AlarmARN" },
    policyType: { default: "StepScaling", together: "type" },

    [STEP]: configurationOf("StepScaling", STEP),
    // Terraform sends each unset cooldown as 0, where AWS would choose up to 300 seconds.
    [`${STEP}.cooldown`]: { default: 0 },
    [`${STEP}.minAdjustmentMagnitude`]: { zero: "unset" },
    [`${STEP}.stepAdjustment`]: { sdk: "StepAdjustments", zero: "unset" },
    [`${STEP}.stepAdjustment.metricIntervalLowerBound`]: { same: sameNumber },
    [`${STEP}.stepAdjustment.metricIntervalUpperBound`]: { same: sameNumber },

    [TRACKING]: configurationOf("TargetTrackingScaling", TRACKING),
    [`${TRACKING}.disableScaleIn`]: { default: false },
    [`${TRACKING}.scaleInCooldown`]: { default: 0 },
    [`${TRACKING}.scaleOutCooldown`]: { default: 0 },
    [`${TRACKING}.customizedMetricSpecification.dimensions`]: { zero: "unset" },
    [`${TRACKING}.customizedMetricSpecification.metrics`]: { zero: "unset" },
    [`${TRACKING}.customizedMetricSpecification.metrics.returnData`]: { default: true },
    [`${TRACKING}.customizedMetricSpecification.metrics.metricStat.metric.dimensions`]: { zero: "unset" },

    [PREDICTIVE]: configurationOf("PredictiveScaling", PREDICTIVE),
    [`${PREDICTIVE}.maxCapacityBuffer`]: { zero: "unset" },
    [`${PREDICTIVE}.schedulingBufferTime`]: { zero: "unset" },
    [`${PREDICTIVE}.metricSpecification`]: { sdk: "MetricSpecifications" },
    [`${PREDICTIVE}.metricSpecification.targetValue`]: { same: sameNumber },
    ...customized("Capacity"),
    ...customized("Load"),
    ...customized("Scaling"),
  },
  hooks: {
    // The old type's configuration would go along, if this object adopted it and so has no record of removing it.
    beforeUpdate({ request, changed, want }) {
      if (!changed.has("policyType")) return;
      if (!want[STEP]) delete request.StepScalingPolicyConfiguration;
      if (!want[TRACKING]) delete request.TargetTrackingScalingPolicyConfiguration;
      if (!want[PREDICTIVE]) delete request.PredictiveScalingPolicyConfiguration;
    },
  },
});
