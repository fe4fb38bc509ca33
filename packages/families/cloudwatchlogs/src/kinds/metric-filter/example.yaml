apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Group
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1}
---
apiVersion: cloudwatchlogs.aws.upbound.io/v1beta2
kind: MetricFilter
metadata: {name: errors}
spec:
  forProvider:
    region: us-east-1
    logGroupNameRef: {name: orders}
    pattern: '{ $.level = "error" }'
    metricTransformation: {name: Errors, namespace: Shop, value: "1"}
