apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: failed-emails}
spec:
  forProvider: {region: us-east-1, name: failed-emails}
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: QueueRedriveAllowPolicy
metadata: {name: failed-emails}
spec:
  forProvider:
    region: us-east-1
    queueUrlRef: {name: failed-emails}
    redriveAllowPolicy: |
      {"redrivePermission": "byQueue", "sourceQueueArns": ["arn:aws:sqs:us-east-1:123456789012:emails"]}
