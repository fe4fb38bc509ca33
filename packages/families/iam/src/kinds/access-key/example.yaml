apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: deployer}
spec:
  forProvider: {}
---
# The Secret gets the key's id as `username` and its secret as `password`. AWS gives out the secret only once.
apiVersion: iam.aws.upbound.io/v1beta1
kind: AccessKey
metadata: {name: deployer}
spec:
  forProvider:
    userRef: {name: deployer}
    status: Active
  writeConnectionSecretToRef: {namespace: default, name: deployer-key}
