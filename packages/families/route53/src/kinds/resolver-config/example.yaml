apiVersion: route53.aws.upbound.io/v1beta1
kind: ResolverConfig
metadata:
  name: main
spec:
  forProvider:
    region: us-east-1
    resourceId: vpc-00000001
    autodefinedReverseFlag: DISABLE
