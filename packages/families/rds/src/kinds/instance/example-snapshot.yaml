apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    identifier: orders
    instanceClass: db.t4g.micro
    skipFinalSnapshot: true
    backupRetentionPeriod: 7
    engine: mysql
    engineVersion: "8.0"
    allocatedStorage: 20
    username: admin
    manageMasterUserPassword: true
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: Snapshot
metadata:
  name: orders-quarter-end
  annotations: {crossplane.io/external-name: orders-q4}
spec:
  forProvider:
    region: us-east-1
    dbInstanceIdentifierRef: {name: orders}
---
apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata: {name: orders-restored}
spec:
  forProvider:
    region: us-east-1
    identifier: orders-restored
    instanceClass: db.t4g.micro
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 3
    snapshotIdentifier: orders-q4
    autoGeneratePassword: true
    passwordSecretRef: {namespace: default, name: orders-restored-password, key: password}
  writeConnectionSecretToRef: {namespace: default, name: orders-restored-connection}
