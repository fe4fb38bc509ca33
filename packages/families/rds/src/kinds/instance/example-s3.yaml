apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: orders-import}
spec:
  forProvider:
    region: us-east-1
    identifier: orders-import
    instanceClass: db.t4g.micro
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 1
    engine: mysql
    engineVersion: "8.0"
    allocatedStorage: 20
    username: admin
    s3Import:
      bucketName: orders-backups
      ingestionRole: arn:aws:iam::123456789012:role/rds-import
      sourceEngine: mysql
      sourceEngineVersion: "8.0"
    autoGeneratePassword: true
    passwordSecretRef: {namespace: default, name: orders-import-password, key: password}
  writeConnectionSecretToRef: {namespace: default, name: orders-import-connection}
