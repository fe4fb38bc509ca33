apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    description: Orders
    enableKeyRotation: true
    rotationPeriodInDays: 180
    deletionWindowInDays: 7
    tags: {team: shop}
