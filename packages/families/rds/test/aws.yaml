# It needs the region's default VPC.
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "copyTagsToSnapshot: true"
    test.hawser.dev/costs: a db.t4g.micro and 20 GiB, by the hour
spec:
  forProvider:
    region: ${region}
    identifier: ${run}
    engine: postgres
    instanceClass: db.t4g.micro
    allocatedStorage: 20
    username: hawser
    autoGeneratePassword: true
    passwordSecretRef: { name: "${run}-database", key: password }
    publiclyAccessible: false
    backupRetentionPeriod: 0
    copyTagsToSnapshot: false
    applyImmediately: true
    skipFinalSnapshot: true
