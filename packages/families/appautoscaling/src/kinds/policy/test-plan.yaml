edit:
  targetTrackingScalingPolicyConfiguration: {targetValue: 50}
fields:
  policyType: {awsRefusesChange: needs its configuration}
  stepScalingPolicyConfiguration:
    with:
      policyType: StepScaling
      targetTrackingScalingPolicyConfiguration: null
      stepScalingPolicyConfiguration:
        adjustmentType: ChangeInCapacity
        stepAdjustment: [{metricIntervalLowerBound: "0", scalingAdjustment: 1}]
  targetTrackingScalingPolicyConfiguration.customizedMetricSpecification:
    with:
      targetTrackingScalingPolicyConfiguration:
        predefinedMetricSpecification: null
        customizedMetricSpecification: {metricName: Backlog, namespace: Shop, statistic: Average}
  targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.metrics:
    with:
      targetTrackingScalingPolicyConfiguration:
        customizedMetricSpecification: {metricName: null, namespace: null, statistic: null}
  predictiveScalingPolicyConfiguration:
    with:
      policyType: PredictiveScaling
      targetTrackingScalingPolicyConfiguration: null
      predictiveScalingPolicyConfiguration: {metricSpecification: [{targetValue: "40"}]}
  predictiveScalingPolicyConfiguration.schedulingBufferTime: {values: [600, 900]}
  # Terraform takes an empty block for none.
  predictiveScalingPolicyConfiguration.metricSpecification.customizedCapacityMetricSpecification.metricDataQuery.metricStat.metric: &metric
    values: [{metricName: Orders}, {metricName: Returns}]
  predictiveScalingPolicyConfiguration.metricSpecification.customizedLoadMetricSpecification.metricDataQuery.metricStat.metric: *metric
  predictiveScalingPolicyConfiguration.metricSpecification.customizedScalingMetricSpecification.metricDataQuery.metricStat.metric: *metric
