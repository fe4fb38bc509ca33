apiVersion: rds.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: catalog-import}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-mysql
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    autoGeneratePassword: true
    masterPasswordSecretRef: {namespace: default, name: catalog-import-password, key: password}
    masterUsername: owner
    s3Import:
      bucketName: catalog-backups
      ingestionRole: arn:aws:iam::123456789012:role/rds-import
      sourceEngine: mysql
      sourceEngineVersion: "8.0"
  writeConnectionSecretToRef: {namespace: default, name: catalog-import-connection}
