edit:
  instanceClass: db.t4g.small
  backupRetentionPeriod: 14
fields:
  allocatedStorage: {values: [20, 40]}
  allowMajorVersionUpgrade: {edit: {engineVersion: 8.0.99}}
  autoGeneratePassword: {shownElsewhere: It fills a Secret; test/e2e/scenarios.test.ts shows it.}
  backupWindow: {values: ["01:00-02:00", "02:00-03:00"], with: {maintenanceWindow: "sun:22:00-sun:23:00"}}
  maintenanceWindow: {values: ["sun:22:00-sun:23:00", "sat:22:00-sat:23:00"]}
  engineVersion: {values: [8.0.35, 8.0.36]}
  finalSnapshotIdentifier: {with: {skipFinalSnapshot: false}}
  identifierPrefix: {values: [one-, two-], with: {identifier: null}}
  kmsKeyId: {with: {storageEncrypted: true}}
  manageMasterUserPassword: {values: [false, true], awsRefusesChange: MasterUserPassword}
  masterUserSecretKmsKeyId: {with: {manageMasterUserPassword: true, passwordSecretRef: null}}
  maxAllocatedStorage: {values: [100, 200]}
  monitoringInterval: {values: [10, 0], with: {monitoringRoleArn: "arn:aws:iam::123456789012:role/monitoring"}}
  monitoringRoleArn: {with: {monitoringInterval: 10}}
  passwordWo: {with: {passwordSecretRef: null}}
  passwordWoVersion: {with: {passwordSecretRef: null, passwordWoSecretRef: {namespace: default, name: one, key: password}}}
  performanceInsightsKmsKeyId: {with: {performanceInsightsEnabled: true}, awsRefusesChange: key cannot be changed}
  performanceInsightsRetentionPeriod: {values: [7, 31], with: {performanceInsightsEnabled: true}}
  domainIamRoleName: {with: {domain: d-1}}
  domainAuthSecretArn: &ownDirectory
    with:
      domainAuthSecretArn: arn:aws:secretsmanager:us-east-1:123456789012:secret:joiner
      domainDnsIps: [10.0.0.2, 10.0.0.3]
      domainFqdn: corp.example.com
      domainOu: OU=databases,DC=corp
  domainDnsIps: *ownDirectory
  domainFqdn: *ownDirectory
  domainOu: *ownDirectory
  port: {values: [3306, 3307]}
  iops: {values: [1000, 2000], with: {storageType: io1, allocatedStorage: 100}}
  storageThroughput: {values: [500, 600], with: {storageType: gp3, allocatedStorage: 400}}
  storageType: {values: [gp2, gp3]}
  dbSubnetGroupName:
    refs: [one, two]
    needs:
      - apiVersion: rds.aws.upbound.io/v1beta1
        kind: SubnetGroup
        metadata: {name: one}
        spec: &subnets {forProvider: {region: us-east-1, subnetIds: [subnet-1, subnet-2]}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: SubnetGroup, metadata: {name: two}, spec: *subnets}
  optionGroupName:
    values: [one, two]
    needs:
      - apiVersion: rds.aws.upbound.io/v1beta1
        kind: OptionGroup
        metadata: {name: one}
        spec: &options {forProvider: {region: us-east-1, engineName: mysql, majorEngineVersion: "8.0"}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: OptionGroup, metadata: {name: two}, spec: *options}
  parameterGroupName:
    refs: [one, two]
    needs:
      - apiVersion: rds.aws.upbound.io/v1beta1
        kind: ParameterGroup
        metadata: {name: one}
        spec: &parameters {forProvider: {region: us-east-1, family: mysql8.0}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: two}, spec: *parameters}
  replicateSourceDb: {example: replica, values: [orders, elsewhere]}
  replicaMode: {example: replica}
  upgradeStorageConfig: {example: replica}
  snapshotIdentifier: {example: snapshot}
  restoreToPointInTime: {example: point-in-time}
  restoreToPointInTime.restoreTime:
    values: ["{{now}}", "2026-01-02T00:00:00Z"]
    with: {restoreToPointInTime: {useLatestRestorableTime: null}}
  s3Import: {example: s3}
  restoreToPointInTime.sourceDbiResourceId:
    values: ["{{Instance/orders resourceId}}", db-OTHER]
    with: {restoreToPointInTime: {sourceDbInstanceIdentifier: null}}
  restoreToPointInTime.sourceDbInstanceAutomatedBackupsArn:
    values: ["{{DBInstanceAutomatedBackupsReplication/west id}}", "arn:aws:rds:us-west-2:123456789012:auto-backup:ab-other"]
    with: {region: us-west-2, restoreToPointInTime: {sourceDbInstanceIdentifier: null}}
    needs:
      - apiVersion: rds.aws.upbound.io/v1beta1
        kind: DBInstanceAutomatedBackupsReplication
        metadata: {name: west}
        spec: {forProvider: {region: us-west-2, sourceDbInstanceArnRef: {name: orders}}}
  blueGreenUpdate.enabled: {edit: {instanceClass: db.t4g.small}}
