apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Group
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    retentionInDays: 30
    tags: {team: shop}
