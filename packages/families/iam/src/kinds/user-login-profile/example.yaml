apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: ann}
spec:
  forProvider: {}
---
# The Secret gets the first password as `attribute.password`.
apiVersion: iam.aws.upbound.io/v1beta1
kind: UserLoginProfile
metadata: {name: ann}
spec:
  forProvider:
    userRef: {name: ann}
    passwordResetRequired: true
  writeConnectionSecretToRef: {namespace: default, name: ann-console}
