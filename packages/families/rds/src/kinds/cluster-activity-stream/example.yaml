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
kind: ClusterActivityStream
metadata: {name: ledger-audit}
spec:
  forProvider:
    region: us-east-1
    resourceArnRef: {name: ledger}
    mode: async
    kmsKeyId: 0a1b2c3d-1111-4222-8333-444455556666
