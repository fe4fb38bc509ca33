apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: deployer}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: ServiceSpecificCredential
metadata: {name: deployer-git}
spec:
  forProvider:
    userNameRef: {name: deployer}
    serviceName: codecommit.amazonaws.com
    status: Active
  writeConnectionSecretToRef: {namespace: default, name: deployer-git}
