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
kind: DBInstanceAutomatedBackupsReplication
metadata: {name: ledger-west}
spec:
  forProvider:
    region: us-west-2
    sourceDbInstanceArnRef: {name: ledger}
    retentionPeriod: 14
