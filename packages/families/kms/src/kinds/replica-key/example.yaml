apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1, description: Orders, multiRegion: true}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: ReplicaKey
metadata: {name: orders-west}
spec:
  forProvider:
    region: us-west-2
    primaryKeyArnRef: {name: orders}
    description: Orders, in the west
    deletionWindowInDays: 7
