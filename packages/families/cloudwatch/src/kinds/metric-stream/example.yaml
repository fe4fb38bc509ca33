apiVersion: cloudwatch.aws.upbound.io/v1beta1
kind: MetricStream
metadata: {name: export}
spec:
  forProvider:
    region: us-east-1
    name: export
    firehoseArn: arn:aws:firehose:us-east-1:123456789012:deliverystream/metrics
    roleArn: arn:aws:iam::123456789012:role/metrics-to-firehose
    outputFormat: json
    tags: {team: platform}
