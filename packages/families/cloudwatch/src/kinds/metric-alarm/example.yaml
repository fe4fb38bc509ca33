apiVersion: cloudwatch.aws.upbound.io/v1beta2
kind: MetricAlarm
metadata: {name: backlog}
spec:
  forProvider:
    region: us-east-1
    alarmDescription: Orders are stuck.
    namespace: AWS/SQS
    metricName: ApproximateNumberOfMessagesVisible
    dimensions: {QueueName: dead-letters}
    statistic: Maximum
    period: 300
    evaluationPeriods: 3
    comparisonOperator: GreaterThanThreshold
    threshold: 0
    tags: {team: shop}
