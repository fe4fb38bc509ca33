apiVersion: cloudwatch.aws.upbound.io/v1beta2
kind: MetricAlarm
metadata: {name: error-rate}
spec:
  forProvider:
    region: us-east-1
    alarmDescription: Orders fail.
    metricQuery:
      - id: errors
        metric: {namespace: Shop, metricName: Errors, stat: Sum, period: 60, dimensions: {Till: web}}
      - id: orders
        metric: {namespace: Shop, metricName: Orders, stat: Sum, period: 60}
      - {id: rate, expression: errors / orders, returnData: true}
    evaluationPeriods: 3
    comparisonOperator: GreaterThanThreshold
    threshold: 0.05
    tags: {team: shop}
