apiVersion: sns.aws.m.upbound.io/v1beta1
kind: Topic
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "displayName: After"
spec:
  forProvider:
    region: ${region}
    displayName: Before
