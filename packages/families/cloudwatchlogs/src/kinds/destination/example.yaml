apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Destination
metadata: {name: central}
spec:
  forProvider:
    region: us-east-1
    roleArn: arn:aws:iam::123456789012:role/logs-to-kinesis
    targetArn: arn:aws:kinesis:us-east-1:123456789012:stream/central
    tags: {team: platform}
