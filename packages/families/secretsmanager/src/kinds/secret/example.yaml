apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: Secret
metadata: {name: orders-db}
spec:
  forProvider:
    region: us-east-1
    name: orders/db
    description: The orders service's database login
    recoveryWindowInDays: 7
    tags: {team: orders}
