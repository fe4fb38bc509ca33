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
kind: ClusterRoleAssociation
metadata: {name: ledger-export}
spec:
  forProvider:
    region: us-east-1
    dbClusterIdentifierRef: {name: ledger}
    featureName: s3Export
    roleArn: arn:aws:iam::123456789012:role/ledger-export
