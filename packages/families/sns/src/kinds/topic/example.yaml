apiVersion: sns.aws.upbound.io/v1beta1
kind: Topic
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    displayName: Orders
    kmsMasterKeyId: alias/aws/sns
    tags: {team: checkout}
  writeConnectionSecretToRef: {namespace: default, name: orders-topic}
