apiVersion: cloudwatch.aws.upbound.io/v1beta2
kind: MetricAlarm
metadata: {name: tills-down}
spec:
  forProvider:
    region: us-east-1
    alarmDescription: A till is down.
    evaluationCriteria:
      promqlCriteria: {query: 'up{job="till"} == 0'}
    evaluationInterval: 60
    tags: {team: shop}
