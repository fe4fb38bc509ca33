apiVersion: cloudwatchlogs.aws.m.upbound.io/v1beta1
kind: Group
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "retentionInDays: 3"
spec:
  forProvider:
    region: ${region}
    retentionInDays: 1
---
apiVersion: cloudwatchlogs.aws.m.upbound.io/v1beta1
kind: MetricFilter
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "pattern: AFTER"
spec:
  forProvider:
    region: ${region}
    logGroupNameRef: { name: "${run}" }
    pattern: BEFORE
    metricTransformation: { name: Lines, namespace: "${run}", value: "1" }
