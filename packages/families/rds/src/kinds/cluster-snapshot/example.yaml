apiVersion: rds.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: ledger}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-postgresql
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    masterUsername: ledger
    manageMasterUserPassword: true
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterSnapshot
metadata: {name: ledger-year-end}
spec:
  forProvider:
    region: us-east-1
    dbClusterIdentifierRef: {name: ledger}
    dbClusterSnapshotIdentifier: ledger-closed-books
    sharedAccounts: ["210987654321"]
    tags: {keep: one-year}
