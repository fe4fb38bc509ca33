apiVersion: iam.aws.upbound.io/v1beta1
kind: Group
metadata: {name: developers}
spec:
  forProvider:
    path: /people/
