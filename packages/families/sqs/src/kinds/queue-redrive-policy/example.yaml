apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: failed-orders}
spec:
  forProvider: {region: us-east-1, name: failed-orders}
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1, name: orders}
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: QueueRedrivePolicy
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    queueUrlRef: {name: orders}
    redrivePolicy: |
      {"deadLetterTargetArn": "arn:aws:sqs:us-east-1:123456789012:failed-orders", "maxReceiveCount": 4}
