apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1, description: Orders}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: Alias
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    targetKeyIdRef: {name: orders}
