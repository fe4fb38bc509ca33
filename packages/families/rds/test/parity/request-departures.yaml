# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Cluster:
  - what: ["-*.CopyTagsToSnapshot=false", "-*DBCluster.DeletionProtection=false", "-RestoreDBCluster*.DeletionProtection=false"]
    <<: &awsDefault
      reason: Terraform sends its default for what the spec leaves out, and it is AWS's default too.
      source: the SDK on each member, which gives the default
  - what: [-RestoreDBClusterFromS3.S3Prefix="", -RestoreDBClusterToPointInTime.RestoreType=""]
    <<: &unsetOff
      reason: Terraform sends off, or nothing as an empty value, for what the spec leaves out. AWS does the same unasked.
      source: the SDK on each member, which is optional and acts only when true or filled
  - in: ["aurora-* fresh: all zero/create"]
    what: [-CreateDBCluster.AllocatedStorage=0, -CreateDBCluster.Iops=0]
    reason: A zero is unset. Aurora takes neither member.
    source: the SDK on both, which are for Multi-AZ clusters only
  - what: [+CreateDBCluster.AutoMinorVersionUpgrade]
    reason: Upstream's API has this field, which defaults to true. The recorded provider does not have it yet.
    source: the SDK, where true is the default
  - in: ["* snapshot*/create", "* point-in-time*/create", "snapshot*/create", "point-in-time*/create", restoreToPointInTime.*/create]
    what:
      - +RestoreDBCluster*.BackupRetentionPeriod
      - +RestoreDBCluster*.PreferredBackupWindow
      - -ModifyDBCluster.BackupRetentionPeriod
      - -ModifyDBCluster.PreferredBackupWindow
    <<: &inTheCreate
      reason: The create call takes it, so the resource is never without it. Terraform sets it by a modify afterwards.
      source: the SDK, which has each member in this call and names no condition
  - in: ["* snapshot*/create", "* point-in-time*/create", "* s3: all set/create"]
    what:
      - +RestoreDBCluster*.DBClusterInstanceClass
      - +RestoreDBCluster*.Iops
      - +RestoreDBClusterToPointInTime.EngineLifecycleSupport
      - +ModifyDBCluster.EnableLocalWriteForwarding
    <<: &dropped
      reason: Terraform drops the field on this path. The call takes it, and Hawser ignores no field.
      source: the SDK, which has each member in this call
  - in: [engineLifecycleSupport/edit]
    what: [+ModifyDBCluster.EngineLifecycleSupport]
    <<: *dropped
  - what: [-ModifyDBCluster.EngineVersion]
    <<: &prefix
      reason: Terraform sends a version prefix again with every update, since AWS reports the full version.
      source: docs/compatibility.md, other values in status.atProvider
  - in: [clusterMembers/*, enableHttpEndpoint/*, masterPassword/remove]
    what: [-ModifyDBCluster]
    <<: &emptyUpdate
      reason: Terraform makes the call for any changed argument, here with nothing in it that changed.
      source: the record
  - in: [deletionProtection/remove]
    what: [-ModifyDBCluster]
    <<: &protection
      reason: Only an explicit false lifts deletion protection.
      source: docs/compatibility.md, rds Instance, Cluster, GlobalCluster
  - in: [dbClusterInstanceClass/zero, dbClusterInstanceClass/remove, domainIamRoleName/remove]
    what: [-ModifyDBCluster]
    <<: &removalKeeps
      reason: A removed value that AWS would choose by itself stays as it is, with an event.
      source: docs/compatibility.md, a field removed from the spec
  - in: [vpcSecurityGroupIds/zero, vpcSecurityGroupIds/set]
    what: [-ModifyDBCluster]
    <<: &noGroups
      reason: An empty list of security groups is unset, since a resource cannot be without one.
      source: the SDK on CreateDBProxyEndpointRequest.VpcSecurityGroupIds, whose default is the VPC's default group
  - in: [domain/*, domainIamRoleName/zero, in a directory/edit2]
    what: [+ModifyDBCluster, +ModifyDBCluster.Domain, -ModifyDBCluster.Domain="", -ModifyDBCluster.DomainIAMRoleName=""]
    reason: A cluster leaves its directory by the domain "none". Terraform sends empty text.
    source: the SDK on ModifyDBClusterMessage.Domain
  - in: [Performance Insights with a key/*, performanceInsights*/edit, performanceInsightsEnabled/set]
    what: [+ModifyDBCluster.EnablePerformanceInsights, +ModifyDBCluster.PerformanceInsightsKMSKeyId, +ModifyDBCluster.PerformanceInsightsRetentionPeriod]
    reason: The switch, the key and the retention go together, as Terraform sends them for an instance.
    source: the record of rds/Instance, Performance Insights with a key
  - in: [performanceInsightsKmsKeyId/edit]
    what: [refused]
    reason: The key of Performance Insights cannot be changed while it is on, and Hawser reports the refusal.
    source: the record of rds/Instance, where Terraform's same edit is refused
  - in: [monitoringRoleArn/edit]
    what: [+ModifyDBCluster.MonitoringInterval]
    <<: &monitoring
      reason: The role goes with the interval, at the value that AWS has.
      source: the SDK on MonitoringInterval, which must not be 0 when a role is given
  - in: [masterUserSecretKmsKeyId/edit]
    what: [+ModifyDBCluster.ManageMasterUserPassword]
    reason: The key is valid only beside the switch.
    source: the SDK on ModifyDBClusterMessage.MasterUserSecretKmsKeyId
  - in: [allowMajorVersionUpgrade second/edit]
    what: [+ModifyDBCluster.AllowMajorVersionUpgrade=false]
    reason: The spec says off, and so does the request. Terraform leaves the member out, which AWS reads as off too.
    source: the SDK on each member, which acts only when true
  - in: [serverlessv2ScalingConfiguration.minCapacity/*, serverlessv2ScalingConfiguration.secondsUntilAutoPause/remove]
    what: [+ModifyDBCluster]
    reason: Terraform sees no change when a computed argument is emptied, removed or put back. Hawser sends the edit once.
    source: docs/guarantees.md, no field is silently ignored
  - in: [serverlessv2ScalingConfiguration.maxCapacity/edit]
    what: [-ModifyDBCluster.ServerlessV2ScalingConfiguration.SecondsUntilAutoPause]
    <<: &unchanged
      reason: Terraform repeats settings that have not changed. Hawser sends those that have.
      source: the SDK, in which each of these members is optional in the update
  - in: [sourceRegion second/create]
    what: [refused]
    reason: A source region that contradicts the source's ARN is refused before any call.
    source: docs/compatibility.md, rds Cluster

ClusterEndpoint:
  - what: [-ModifyDBClusterEndpoint.EndpointType]
    in: [excludedMembers/*, staticMembers/*]
    <<: *unchanged

ClusterInstance:
  - what: [-CreateDBInstance.CopyTagsToSnapshot=false]
    <<: *awsDefault
  - in: [caCertIdentifier/create]
    what: [+CreateDBInstance.CACertificateIdentifier, -ModifyDBInstance, -RebootDBInstance]
    <<: *inTheCreate
  - in: [monitoringRoleArn/edit]
    what: [+ModifyDBInstance.MonitoringInterval]
    <<: *monitoring

ClusterParameterGroup:
  - what: [-ResetDBClusterParameterGroup.Parameters.ParameterValue]
    <<: &reset
      reason: A reset takes a name and an apply method. Terraform adds the old value.
      source: the SDK on ResetDBParameterGroupMessage.Parameters
  - in: [parameter.applyMethod/remove]
    what: [-ModifyDBClusterParameterGroup]
    <<: &inForce
      reason: A value that is already in force is not sent again for a change of its apply method.
      source: docs/compatibility.md, rds parameter groups
  - in: [parameter.name/zero]
    what: [refused]
    <<: &unnamed
      reason: An item without the name that identifies it is refused before any call.
      source: &emptyText the record, in which Terraform too reads empty text as unset in most arguments

ClusterSnapshot:
  - what: ["-ModifyDBClusterSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff

DBSnapshotCopy:
  - what: ["-ModifyDBSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff
  - what: [+CopyDBSnapshot.TargetCustomAvailabilityZone]
    <<: *dropped

GlobalCluster:
  - in: [deletionProtection/remove]
    what: [-ModifyGlobalCluster]
    <<: *protection
  - in: ["*/create", example/edit, databaseName/*, engine/*, engineLifecycleSupport/*, storageEncrypted/*, tags/*]
    what: [-ModifyGlobalCluster]
    <<: *prefix
  - in: [deletionProtection/*]
    what: [-ModifyGlobalCluster.AllowMajorVersionUpgrade, -ModifyGlobalCluster.EngineVersion]
    <<: *prefix
  - in: [engineVersion/edit]
    what: [-ModifyGlobalCluster.DeletionProtection=false]
    <<: *unchanged

Instance:
  - what:
      - "-*.CopyTagsToSnapshot=false"
      - "-CreateDBInstance*.DeletionProtection=false"
      - "-RestoreDBInstance*.DeletionProtection=false"
      - "-*.StorageEncrypted=false"
    <<: *awsDefault
  - what: ['-*.DBName=""', -RestoreDBInstanceFromS3.S3Prefix="", -ModifyDBInstance.AllowMajorVersionUpgrade=false]
    <<: *unsetOff
  - what: [-ModifyDBInstance.DeletionProtection=false]
    <<: *unchanged
  - in: ["*: all set/create"]
    what: [-ModifyDBInstance.DeletionProtection]
    <<: *unchanged
  - in: [deletionProtection/remove]
    what: [-ModifyDBInstance]
    <<: *protection
  - in: [caCertIdentifier/create, "* fresh: all set/create"]
    what: [+CreateDBInstance.CACertificateIdentifier, -ModifyDBInstance]
    <<: *inTheCreate
  - in: ["*: all set/create"]
    what:
      - +CreateDBInstanceReadReplica.CACertificateIdentifier
      - +RestoreDBInstance*.CACertificateIdentifier
      - -ModifyDBInstance.CACertificateIdentifier
      - +RestoreDBInstance*.PreferredBackupWindow
      - -ModifyDBInstance.PreferredBackupWindow
      - +CreateDBInstanceReadReplica.EnableCustomerOwnedIp
      - -ModifyDBInstance.EnableCustomerOwnedIp
      - +RestoreDBInstanceToPointInTime.NetworkType
      - -ModifyDBInstance.NetworkType
    <<: *inTheCreate
  - in: ["* s3: all set/create"]
    what: [+RestoreDBInstanceFromS3.MaxAllocatedStorage, -ModifyDBInstance.MaxAllocatedStorage]
    <<: *inTheCreate
  - in: ["*snapshot*/create", "*point-in-time*/create", restoreToPointInTime.*/create]
    what: [+RestoreDBInstance*.BackupRetentionPeriod, -ModifyDBInstance.BackupRetentionPeriod]
    <<: *inTheCreate
  - in: ["* replica*: all set/create", "* s3: all set/create", replica with the remaining fields/create]
    what:
      - +CreateDBInstanceReadReplica.BackupTarget
      - +ModifyDBInstance.EngineLifecycleSupport
      - +RestoreDBInstanceFromS3.EnableCloudwatchLogsExports
    <<: *dropped
  - in: ["* replica*: all set/create", "* point-in-time*: all set/create"]
    what:
      - -CreateDBInstanceReadReplica.Iops
      - -CreateDBInstanceReadReplica.StorageThroughput
      - -CreateDBInstanceReadReplica.StorageType
      - -RestoreDBInstanceToPointInTime.Iops
      - -RestoreDBInstanceToPointInTime.StorageType
    <<: &storageLater
      reason: Storage is set after the create for SQL Server or an unnamed engine, and then only if it differs from the source's.
      source: Translator.java of AWS's CloudFormation handler for DBInstance; the SDK on AllocatedStorage
  - in: ["sqlserver-ee *replica*: all set/create"]
    what: [+ModifyDBInstance.AllocatedStorage, +ModifyDBInstance.Iops, +ModifyDBInstance.StorageThroughput]
    <<: *storageLater
  - in: ["mysql * naming its engine: all set/create", "oracle-ee * naming its engine: all set/create"]
    what:
      - +RestoreDBInstanceFromDBSnapshot.AllocatedStorage
      - +RestoreDBInstanceFromDBSnapshot.Iops
      - +RestoreDBInstanceFromDBSnapshot.StorageType
      - +RestoreDBInstance*.StorageThroughput
    reason: A restore takes its storage for any engine but SQL Server, which spares a long modify. Terraform modifies afterwards.
    source: Translator.java of AWS's CloudFormation handler for DBInstance
  - in: ["oracle-ee replica naming its engine: all set/create"]
    what: [+CreateDBInstanceReadReplica.DBParameterGroupName, -ModifyDBInstance.DBParameterGroupName, -RebootDBInstance]
    reason: An Oracle replica takes its parameter group in the create, and so needs no reboot.
    source: the SDK on CreateDBInstanceReadReplicaMessage.DBParameterGroupName
  - in: ["* snapshot*: all set/create"]
    what: [-ModifyDBInstance.AllocatedStorage, -ModifyDBInstance.Iops, -ModifyDBInstance.StorageThroughput, -ModifyDBInstance.StorageType]
    <<: *storageLater
  - in: ["* snapshot: all set/create"]
    what: [-RestoreDBInstanceFromDBSnapshot.MultiAZ, +ModifyDBInstance.MultiAZ]
    reason: An unnamed engine may be SQL Server, for which Terraform sets Multi-AZ afterwards too.
    source: the record, sqlserver-ee snapshot naming its engine
  - in: ["* replica*: all set/create"]
    what:
      - -CreateDBInstanceReadReplica.DatabaseInsightsMode
      - +ModifyDBInstance.DatabaseInsightsMode
      - +ModifyDBInstance.EnablePerformanceInsights
      - +ModifyDBInstance.PerformanceInsightsKMSKeyId
      - +ModifyDBInstance.PerformanceInsightsRetentionPeriod
    reason: A replica's create does not support the mode, so it is set afterwards, with the settings that go with it.
    source: the SDK on CreateDBInstanceReadReplicaMessage.DatabaseInsightsMode
  - in: [storageType/edit]
    what: [+ModifyDBInstance.AllocatedStorage]
    reason: The size goes with a change of type, at the value that AWS has.
    source: the record, in which Terraform does the same for every change of IOPS or throughput
  - in: ["* large gp2/edit", databaseInsightsMode/edit, performanceInsightsRetentionPeriod zero/create]
    what: [-ModifyDBInstance.Iops=0, -ModifyDBInstance.PerformanceInsightsRetentionPeriod=0, -ModifyDBInstance]
    reason: A zero is unset. It is no valid number of IOPS or of days.
    source: the SDK on Iops and PerformanceInsightsRetentionPeriod
  - in: [monitoringRoleArn/edit]
    what: [+ModifyDBInstance.MonitoringInterval]
    <<: *monitoring
  - in: [domain*/edit]
    what: ['-ModifyDBInstance.Domain*=""']
    <<: *unsetOff
  - in: [blueGreenUpdate.enabled first/edit]
    what:
      - +CreateBlueGreenDeployment.Tags
      - +CreateBlueGreenDeployment.TargetDBInstanceClass
      - +DeleteDBInstance.DeleteAutomatedBackups
      - -ModifyDBInstance
    reason: The green instance is made in its new class, in a deployment tagged so that a restart finds it. Terraform modifies it.
    source: the SDK on CreateBlueGreenDeploymentRequest, and on DeleteAutomatedBackups, whose default is true

OptionGroup:
  - in: [option.port/*, option.version/*, option.*Memberships/*]
    what: [-ModifyOptionGroup]
    reason: An omitted port, version or membership keeps AWS's value, so there is nothing to send.
    source: docs/compatibility.md, rds OptionGroup
  - in: [option.optionName/zero, option.optionSettings.name/zero]
    what: [refused, -ModifyOptionGroup.OptionsToInclude.OptionName=""]
    <<: &blank
      reason: Empty text is unset, and is not sent. Where AWS requires the member, its refusal is reported.
      source: *emptyText

ParameterGroup:
  - what: [-ResetDBParameterGroup.Parameters.ParameterValue]
    <<: *reset
  - in: [parameter.applyMethod/remove]
    what: [-ModifyDBParameterGroup]
    <<: *inForce
  - in: [parameter.name/zero]
    what: [refused]
    <<: *unnamed

Proxy:
  - in: ["*/create"]
    what: [-ModifyDBProxy]
    reason: Terraform's second apply sends again what its create sent, since AWS filled in or respelt a value.
    source: the record, in which the update repeats the create's members
  - in: [defaultAuthScheme/remove, "*NetworkType/remove", idleClientTimeout/*, vpcSecurityGroupIds/*]
    what: [-ModifyDBProxy]
    <<: *removalKeeps
  - in: [roleArn/zero, roleArn/set]
    what: [-ModifyDBProxy]
    <<: *blank
  - in: [tags/*]
    what: [-ModifyDBProxy]
    <<: *emptyUpdate
  - what:
      - -ModifyDBProxy.Auth.SecretArn
      - -ModifyDBProxy.DebugLogging=false
      - -ModifyDBProxy.DefaultAuthScheme
      - -ModifyDBProxy.IdleClientTimeout
      - -ModifyDBProxy.NewDBProxyName
      - -ModifyDBProxy.RequireTLS
      - -ModifyDBProxy.RoleArn
      - -ModifyDBProxy.SecurityGroups
    <<: *unchanged
  - in: [auth.*/*]
    what: [+ModifyDBProxy.Auth.ClientPasswordAuthType, +ModifyDBProxy]
    reason: An entry without a password type keeps its live one, and an edit of the type alone is sent.
    source: docs/compatibility.md, rds Proxy

ProxyDefaultTargetGroup:
  - in: [connectionPoolConfig.initQuery/*]
    what: [+ModifyDBProxyTargetGroup, +ModifyDBProxyTargetGroup.ConnectionPoolConfig.InitQuery=""]
    reason: A value that Hawser had applied is reset when it is removed. Terraform leaves it in AWS.
    source: docs/compatibility.md, a field removed from the spec
  - what: ["+ModifyDBProxyTargetGroup.ConnectionPoolConfig.SessionPinningFilters=[]"]
    reason: The spec has an empty list or map, and so does the request. Terraform leaves the member out.
    source: the SDK, in which each of these members is optional

ProxyEndpoint:
  - in: [vpcSecurityGroupIds/zero, vpcSecurityGroupIds/set]
    what: [-ModifyDBProxyEndpoint]
    <<: *noGroups

Snapshot:
  - what: ["-ModifyDBSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff

SubnetGroup:
  - in: [example/edit, subnetIds/edit]
    what: [-ModifyDBSubnetGroup.DBSubnetGroupDescription]
    <<: *unchanged
