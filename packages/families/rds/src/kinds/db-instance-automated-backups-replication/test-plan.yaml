# Every field is create-only, so there is nothing to edit.
fields:
  kmsKeyId:
    with: {sourceDbInstanceArnRef: {name: vault}}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta3, kind: Instance, metadata: {name: vault}, spec: {forProvider: {region: us-east-1, identifier: vault, instanceClass: db.t4g.micro, engine: postgres, allocatedStorage: 20, username: owner, manageMasterUserPassword: true, backupRetentionPeriod: 7, storageEncrypted: true}}}
