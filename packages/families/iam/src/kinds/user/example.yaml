apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: deployer}
spec:
  forProvider:
    path: /automation/
    tags: {team: platform}
