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
kind: ClusterInstance
metadata: {name: catalog-writer}
spec:
  forProvider:
    region: us-east-1
    clusterIdentifierRef: {name: catalog}
    engine: aurora-postgresql
    instanceClass: db.t4g.medium
    promotionTier: 2
    applyImmediately: true
