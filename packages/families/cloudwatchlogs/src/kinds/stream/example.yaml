apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Group
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1}
---
apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Stream
metadata: {name: deliveries}
spec:
  forProvider:
    region: us-east-1
    logGroupNameRef: {name: orders}
    name: deliveries
