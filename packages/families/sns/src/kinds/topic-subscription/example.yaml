apiVersion: sns.aws.upbound.io/v1beta1
kind: Topic
metadata: {name: shipments}
spec:
  forProvider:
    region: us-east-1
---
apiVersion: sns.aws.upbound.io/v1beta1
kind: TopicSubscription
metadata: {name: billing}
spec:
  forProvider:
    region: us-east-1
    topicArnRef: {name: shipments}
    protocol: sqs
    endpoint: arn:aws:sqs:us-east-1:123456789012:billing
    rawMessageDelivery: true
    filterPolicy: '{"status": ["shipped"]}'
