apiVersion: kms.aws.m.upbound.io/v1beta1
kind: Key
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "enableKeyRotation: true"
    test.hawser.dev/costs: a key, by the hour, until its deletion is scheduled
spec:
  forProvider:
    region: ${region}
    description: ${run}
    deletionWindowInDays: 7
---
apiVersion: kms.aws.m.upbound.io/v1beta1
kind: Alias
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
    targetKeyIdRef: { name: "${run}" }
