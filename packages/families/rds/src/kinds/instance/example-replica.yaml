apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    identifier: orders
    instanceClass: db.t4g.micro
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    engine: mysql
    engineVersion: "8.0"
    allocatedStorage: 20
    username: admin
    autoGeneratePassword: true
    passwordSecretRef: {namespace: default, name: orders-password, key: password}
---
apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: orders-replica}
spec:
  forProvider:
    region: us-east-1
    identifier: orders-replica
    instanceClass: db.t4g.micro
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 1
    replicateSourceDbRef: {name: orders}
  writeConnectionSecretToRef: {namespace: default, name: orders-replica-connection}
