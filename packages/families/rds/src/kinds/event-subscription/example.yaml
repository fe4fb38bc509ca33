apiVersion: rds.aws.upbound.io/v1beta1
kind: EventSubscription
metadata: {name: on-call}
spec:
  forProvider:
    region: us-east-1
    snsTopic: arn:aws:sns:us-east-1:123456789012:on-call
    sourceType: db-instance
    eventCategories: [failover, failure]
