apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Group
metadata:
  name: orders
  annotations: {crossplane.io/external-name: /shop/orders}
spec:
  forProvider: {region: us-east-1}
---
apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: SubscriptionFilter
metadata: {name: archive}
spec:
  forProvider:
    region: us-east-1
    logGroupName: /shop/orders
    name: archive
    filterPattern: ERROR
    destinationArn: arn:aws:kinesis:us-east-1:123456789012:stream/archive
    roleArn: arn:aws:iam::123456789012:role/logs-to-kinesis
