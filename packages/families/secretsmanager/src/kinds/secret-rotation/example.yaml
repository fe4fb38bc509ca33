apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: Secret
metadata: {name: reports-db}
spec:
  forProvider:
    region: us-east-1
    name: reports/db
---
# Creating this rotates the secret once, unless rotateImmediately is false. No later edit rotates it.
apiVersion: secretsmanager.aws.upbound.io/v1beta2
kind: SecretRotation
metadata: {name: reports-db}
spec:
  forProvider:
    region: us-east-1
    secretIdRef: {name: reports-db}
    rotationLambdaArn: arn:aws:lambda:us-east-1:123456789012:function:rotate-login
    rotationRules: {automaticallyAfterDays: 30}
