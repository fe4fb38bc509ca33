apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: AccountPolicy
metadata: {name: indexes}
spec:
  forProvider:
    region: us-east-1
    policyType: FIELD_INDEX_POLICY
    policyDocument: |
      {"Fields": ["requestId"]}
