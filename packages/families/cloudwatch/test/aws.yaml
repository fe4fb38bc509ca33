# Its metric never has data, so its state stays as it is.
apiVersion: cloudwatch.aws.m.upbound.io/v1beta1
kind: MetricAlarm
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "threshold: 2"
    test.hawser.dev/costs: an alarm, by the hour
spec:
  forProvider:
    region: ${region}
    namespace: ${run}
    metricName: Nothing
    statistic: Maximum
    period: 300
    evaluationPeriods: 1
    comparisonOperator: GreaterThanThreshold
    threshold: 1
