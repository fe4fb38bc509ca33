apiVersion: rds.aws.upbound.io/v1beta1
kind: GlobalCluster
metadata: {name: worldwide}
spec:
  forProvider:
    region: us-east-1
    tags: {tier: standard}
    engine: aurora-postgresql
    engineVersion: "16"
    databaseName: catalog
    storageEncrypted: true
  writeConnectionSecretToRef: {namespace: default, name: worldwide-connection}
