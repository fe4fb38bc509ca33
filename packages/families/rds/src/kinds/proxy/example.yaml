apiVersion: rds.aws.upbound.io/v1beta1
kind: Proxy
metadata: {name: pool}
spec:
  forProvider:
    region: us-east-1
    engineFamily: MYSQL
    roleArn: arn:aws:iam::123456789012:role/read-database-secrets
    vpcSubnetIds: [subnet-0a1b2c3d, subnet-1a2b3c4d]
    requireTls: true
    idleClientTimeout: 900
    auth:
      - secretArn: arn:aws:secretsmanager:us-east-1:123456789012:secret:orders-app-a1B2c3
