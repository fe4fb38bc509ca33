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
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterSnapshot
metadata: {name: catalog-season-end}
spec:
  forProvider:
    region: us-east-1
    dbClusterIdentifierRef: {name: catalog}
    dbClusterSnapshotIdentifier: catalog-autumn
---
apiVersion: rds.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: catalog-restored}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-postgresql
    snapshotIdentifier: catalog-autumn
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 3
    autoGeneratePassword: true
    masterPasswordSecretRef: {namespace: default, name: catalog-restored-password, key: password}
  writeConnectionSecretToRef: {namespace: default, name: catalog-restored-connection}
