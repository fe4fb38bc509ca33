apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: jobs}
spec:
  forProvider:
    region: us-east-1
    name: jobs
    visibilityTimeoutSeconds: 120
    receiveWaitTimeSeconds: 20
    tags: {team: shop}
  writeConnectionSecretToRef: {name: jobs-queue, namespace: default}
