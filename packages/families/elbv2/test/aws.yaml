# A group of functions is the one kind that needs no VPC.
apiVersion: elbv2.aws.m.upbound.io/v1beta1
kind: LBTargetGroup
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "lambdaMultiValueHeadersEnabled: true"
spec:
  forProvider:
    region: ${region}
    name: ${run}
    targetType: lambda
