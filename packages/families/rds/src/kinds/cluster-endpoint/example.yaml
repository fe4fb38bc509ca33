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
kind: ClusterInstance
metadata: {name: ledger-large}
spec:
  forProvider:
    region: us-east-1
    clusterIdentifierRef: {name: ledger}
    engine: aurora-postgresql
    instanceClass: db.r6g.large
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterEndpoint
metadata: {name: ledger-reports}
spec:
  forProvider:
    region: us-east-1
    clusterIdentifierRef: {name: ledger}
    customEndpointType: READER
    staticMembersRefs: [{name: ledger-large}]
    tags: {team: finance}
