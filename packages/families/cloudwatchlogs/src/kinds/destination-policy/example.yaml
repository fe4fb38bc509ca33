apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Destination
metadata:
  name: central
  annotations: {crossplane.io/external-name: central}
spec:
  forProvider:
    region: us-east-1
    roleArn: arn:aws:iam::123456789012:role/logs-to-kinesis
    targetArn: arn:aws:kinesis:us-east-1:123456789012:stream/central
---
apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: DestinationPolicy
metadata:
  name: shop-account
  # The external name says which destination it is for.
  annotations: {crossplane.io/external-name: central}
spec:
  forProvider:
    region: us-east-1
    accessPolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"AWS": ["111122223333"]}, "Action": ["logs:PutSubscriptionFilter"], "Resource": "*"}]
      }
