apiVersion: rds.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: catalog}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-postgresql
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    autoGeneratePassword: true
    masterPasswordSecretRef: {namespace: default, name: catalog-password, key: password}
    engineVersion: "16"
    masterUsername: owner
    databaseName: catalog
    storageEncrypted: true
    serverlessv2ScalingConfiguration: {minCapacity: 0, maxCapacity: 4}
  writeConnectionSecretToRef: {namespace: default, name: catalog-connection}
