apiVersion: iam.aws.upbound.io/v1beta1
kind: AccountPasswordPolicy
metadata: {name: default}
spec:
  forProvider:
    minimumPasswordLength: 14
    passwordReusePrevention: 12
    requireNumbers: true
    requireSymbols: true
