apiVersion: cloudwatch.aws.upbound.io/v1beta2
kind: MetricAlarm
metadata:
  name: errors
  # A rule goes by the name in AWS.
  annotations: {crossplane.io/external-name: errors}
spec:
  forProvider:
    region: us-east-1
    namespace: Shop
    metricName: Errors
    statistic: Sum
    period: 60
    evaluationPeriods: 1
    comparisonOperator: GreaterThanThreshold
    threshold: 5
---
apiVersion: cloudwatch.aws.upbound.io/v1beta2
kind: CompositeAlarm
metadata: {name: outage}
spec:
  forProvider:
    region: us-east-1
    alarmRule: ALARM(errors)
    tags: {team: shop}
