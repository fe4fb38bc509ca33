apiVersion: sqs.aws.m.upbound.io/v1beta1
kind: Queue
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "visibilityTimeoutSeconds: 60"
spec:
  forProvider:
    region: ${region}
    name: ${run}
