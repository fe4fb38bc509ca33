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
metadata: {name: orders-copy}
spec:
  forProvider:
    region: us-east-1
    identifier: orders-copy
    instanceClass: db.t4g.micro
    applyImmediately: true
    skipFinalSnapshot: true
    backupRetentionPeriod: 1
    restoreToPointInTime: {sourceDbInstanceIdentifier: orders, useLatestRestorableTime: true}
    maintenanceWindow: sun:05:00-sun:06:00
    autoGeneratePassword: true
    passwordSecretRef: {namespace: default, name: orders-copy-password, key: password}
  writeConnectionSecretToRef: {namespace: default, name: orders-copy-connection}
