edit:
  backupRetentionPeriod: 14
fields:
  monitoringInterval: {values: [10, 0], with: {monitoringRoleArn: "arn:aws:iam::123456789012:role/monitoring"}}
  monitoringRoleArn: {with: {monitoringInterval: 10}}
  performanceInsightsKmsKeyId: {with: {performanceInsightsEnabled: true}, awsRefusesChange: key cannot be changed}
  performanceInsightsRetentionPeriod: {values: [7, 31], with: {performanceInsightsEnabled: true}}
  preferredMaintenanceWindow: {values: ["sun:22:00-sun:23:00", "sat:22:00-sat:23:00"]}
  preferredBackupWindow: {values: ["01:00-02:00", "02:00-03:00"], with: {preferredMaintenanceWindow: "sun:22:00-sun:23:00"}}
  dbClusterInstanceClass: &multiAz
    values: [db.m6gd.large, db.m6gd.xlarge]
    with:
      engine: postgres
      serverlessv2ScalingConfiguration: null
      dbClusterInstanceClass: db.m6gd.large
      storageType: io1
      allocatedStorage: 100
      iops: 1000
  allocatedStorage: {<<: *multiAz, values: [100, 200]}
  iops: {<<: *multiAz, values: [1000, 2000]}
  storageType: {values: [aurora-iopt1, aurora]}
  allowMajorVersionUpgrade: {edit: {engineVersion: "16.99"}}
  autoGeneratePassword: {shownElsewhere: It fills a Secret; the lifecycle suite's example depends on it.}
  availabilityZones: {values: [[us-east-1a], [us-east-1f]]}
  backtrackWindow: {with: {engine: aurora-mysql, engineVersion: null}}
  clusterMembers: {refused: clusterMembers was not applied}
  dbClusterParameterGroupName:
    refs: [one, two]
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ClusterParameterGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql16}}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ClusterParameterGroup, metadata: {name: two}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql16}}}
  dbInstanceParameterGroupName:
    refs: [one, two]
    edit: {engineVersion: "17.5", allowMajorVersionUpgrade: true}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql17}}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: two}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql17}}}
  dbSubnetGroupName:
    refs: [one, two]
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: SubnetGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, subnetIds: [subnet-1, subnet-2]}}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: SubnetGroup, metadata: {name: two}, spec: {forProvider: {region: us-east-1, subnetIds: [subnet-1, subnet-2]}}}
  domainIamRoleName: {with: {domain: d-1}}
  engineMode: {values: [provisioned, serverless]}
  engineVersion: {values: ["16.4", "16.6"]}
  finalSnapshotIdentifier: {with: {skipFinalSnapshot: false}}
  globalClusterIdentifier:
    values: [worldwide, other]
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: GlobalCluster, metadata: {name: worldwide}, spec: {forProvider: {region: us-east-1, engine: aurora-postgresql, engineVersion: "16", storageEncrypted: true, databaseName: catalog}}}
  manageMasterUserPassword: {values: [false, true], awsRefusesChange: MasterUserPassword}
  masterUserSecretKmsKeyId: {with: {manageMasterUserPassword: true, masterPasswordSecretRef: null}}
  masterPasswordWo: {with: {masterPasswordSecretRef: null}}
  port: {values: [5432, 5433]}
  replicationSourceIdentifier: &replica
    values: ["{{Cluster/source arn}}", "arn:aws:rds:us-east-1:123456789012:cluster:other"]
    with: {replicationSourceIdentifier: "{{Cluster/source arn}}", masterUsername: null, masterPasswordSecretRef: null, databaseName: null}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta2, kind: Cluster, metadata: {name: source}, spec: {forProvider: {region: us-east-1, engine: aurora-postgresql, engineVersion: "16", masterUsername: owner, manageMasterUserPassword: true, storageEncrypted: true}}}
  sourceRegion: {<<: *replica, values: [us-east-1, eu-west-1]}
  restoreToPointInTime: {example: point-in-time}
  restoreToPointInTime.restoreToTime:
    values: ["{{now}}", "2026-01-01T00:00:00Z"]
    with: {restoreToPointInTime: {useLatestRestorableTime: null}}
  restoreToPointInTime.restoreType: {values: [full-copy, copy-on-write]}
  restoreToPointInTime.sourceClusterResourceId:
    values: ["{{Cluster/catalog clusterResourceId}}", cluster-OTHER]
    with: {restoreToPointInTime: {sourceClusterIdentifierRef: null}}
  s3Import: {example: s3}
  snapshotIdentifier: {example: snapshot}
  scalingConfiguration: {with: {engineMode: serverless, serverlessv2ScalingConfiguration: null}}
  scalingConfiguration.minCapacity: {values: [2, 4]}
  scalingConfiguration.maxCapacity: {values: [8, 32]}
  scalingConfiguration.secondsBeforeTimeout: {values: [60, 120]}
  scalingConfiguration.secondsUntilAutoPause: {values: [600, 900]}
  scalingConfiguration.timeoutAction: {values: [ForceApplyCapacityChange, RollbackCapacityChange]}
  serverlessv2ScalingConfiguration.minCapacity: {values: [0, 1]}
  serverlessv2ScalingConfiguration.secondsUntilAutoPause: {values: [600, 900]}
