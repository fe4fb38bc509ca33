apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: ledger}
spec:
  forProvider:
    region: us-east-1
    identifier: ledger
    instanceClass: db.t4g.micro
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    engine: postgres
    allocatedStorage: 20
    username: ledger
    manageMasterUserPassword: true
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: Snapshot
metadata: {name: ledger-year-end}
spec:
  forProvider:
    region: us-east-1
    dbInstanceIdentifierRef: {name: ledger}
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: DBSnapshotCopy
metadata: {name: ledger-audit}
spec:
  forProvider:
    region: us-east-1
    sourceDbSnapshotIdentifierRef: {name: ledger-year-end}
    targetDbSnapshotIdentifier: ledger-for-auditors
    sharedAccounts: ["210987654321"]
    tags: {keep: one-year}
