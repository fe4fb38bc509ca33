apiVersion: route53.aws.upbound.io/v1beta1
kind: DelegationSet
metadata:
  name: shared
spec:
  forProvider:
    referenceName: shared
