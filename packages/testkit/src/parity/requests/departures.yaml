# Every way in which Hawser's requests may differ from Terraform's, by kind. ../README.md explains the notation.
# A pattern in `what` or `in` that no difference needs is a failure. "SDK" is the pinned client's doc comment.

apigatewayv2/API:
  - what: [+ReimportApi.FailOnWarnings=false]
    <<: &explicitOff
      reason: The spec says off, and so does the request. Terraform leaves the member out, which AWS reads as off too.
      source: the SDK on each member, which acts only when true
  - in: [body/*, failOnWarnings */*]
    what: [-UpdateApi.Description, -UpdateApi.Name, -UpdateApi.Version]
    reason: After an import Terraform sends all three again. Hawser sends those that the document changed.
    source: docs/compatibility.md, apigatewayv2 API

apigatewayv2/DomainName:
  - in: [domainNameConfiguration.*/zero, domainNameConfiguration.*/set, domainNameConfiguration.*/remove]
    what: [+UpdateDomainName]
    <<: &editIsSent
      reason: Terraform sees no change when a computed argument is emptied, removed or put back. Hawser sends the edit once.
      source: docs/guarantees.md, no field is silently ignored
  - in: [domainNameConfiguration.certificateArn/zero, mutualTlsAuthentication.truststoreVersion/*]
    what: [+UpdateDomainName.DomainNameConfigurations.CertificateArn, +UpdateDomainName.MutualTlsAuthentication.TruststoreUri]
    <<: &wholeBlock
      reason: Hawser sends the whole block with the values that AWS has, so that nothing in it can fall back to a default.
      source: the SDK, which has each member in the update and does not say that one left out is kept

apigatewayv2/Integration:
  - what: [+CreateIntegration.Description]
    reason: The description carries the create's token, and is restored before Ready.
    source: &token docs/guarantees.md, one object, one resource
  - in: [connectionId/edit]
    what: [+UpdateIntegration.ConnectionType]
    reason: The id goes with its type, at the value that AWS has.
    source: the SDK on ConnectionType, whose default is INTERNET
  - in: [contentHandlingStrategy/remove]
    what: [+UpdateIntegration.ContentHandlingStrategy=""]
    <<: &emptyEnum
      reason: Terraform sets the empty value too, but Go's SDK drops an empty enum, so the old strategy stays.
      source: the update functions of Terraform's integration and integration response; the record
  - in: [responseParameters.mappings/*]
    what: [+UpdateIntegration.ResponseParameters.made1.*]
    reason: Terraform sends an empty map for a status code whose mappings changed, which removes them. Hawser sends the mappings.
    source: the record, in which Terraform's update for this step carries no mapping
  - in: [responseParameters.statusCode/zero]
    what: [refused]
    <<: &unnamed
      reason: An item without the name that identifies it is refused before any call.
      source: &emptyText the record, in which Terraform too reads empty text as unset in most arguments

apigatewayv2/IntegrationResponse:
  - in: [contentHandlingStrategy/remove]
    what: [+UpdateIntegrationResponse.ContentHandlingStrategy=""]
    <<: *emptyEnum

apigatewayv2/Route:
  - what: [-CreateRoute.ApiKeyRequired=false]
    <<: &unsetOff
      reason: Terraform sends off, or nothing as an empty value, for what the spec leaves out. AWS does the same unasked.
      source: the SDK on each member, which is optional and acts only when true or filled
  - in: [requestParameter.required/*]
    what: [-DeleteRouteRequestParameter]
    reason: Terraform deletes a parameter to change it. The update alone replaces it, and leaves no moment without it.
    source: the record, in which Terraform's UpdateRoute carries the same parameter
  - in: [requestParameter.requestParameterKey/zero]
    what: [refused]
    <<: *unnamed

apigatewayv2/Stage:
  - what: ["-*Stage.RouteSettings.*.ThrottlingBurstLimit=0", "-*Stage.RouteSettings.*.ThrottlingRateLimit=0"]
    <<: &noZeroLimit
      reason: A limit of 0 refuses all traffic, so an unset or removed one is not sent as 0.
      source: docs/compatibility.md, apigatewayv2 Stage
  - in: [defaultRouteSettings.throttling*/remove, defaultRouteSettings.*/removeBlock]
    what: [-UpdateStage]
    <<: *noZeroLimit
  - what: [+CreateStage.*.LoggingLevel, +UpdateStage.RouteSettings.*.LoggingLevel]
    <<: &loggingOff
      reason: An unset level is sent as OFF. AWS merges settings, so a removed level would otherwise go on logging.
      source: the SDK on RouteSettings.LoggingLevel, and docs/compatibility.md on a field removed from the spec
  - in: [defaultRouteSettings.loggingLevel/remove]
    what: [+UpdateStage]
    <<: *loggingOff
  - in: [routeSettings.*/*]
    what: [-DeleteRouteSettings]
    reason: Terraform deletes a route's settings to change them. Hawser does so only to drop a limit, which no update can.
    source: the record, in which Terraform's UpdateStage carries the same settings
  - in: [routeSettings.*/create]
    what: [-UpdateStage]
    <<: &secondApply
      reason: Terraform's second apply sends again what its create sent, since AWS filled in or respelt a value.
      source: the record, in which the update repeats the create's members
  - in: [routeSettings.*/removeBlock, accessLogSettings.*/removeBlock]
    what: [-UpdateStage, +DeleteAccessLogSettings]
    reason: Terraform sends an empty block, which an update merges. Hawser uses the call that deletes the settings.
    source: the SDK on DeleteAccessLogSettings and DeleteRouteSettings
  - in: [example/edit]
    what: [+UpdateStage.StageVariables.backend]
    <<: *wholeBlock

ecs/CapacityProvider:
  - what: ["-*CapacityProvider.*.requireHibernateSupport=false"]
    <<: *unsetOff
  - what: ["-*CapacityProvider.*.accelerator*.max=0", "-*CapacityProvider.*.accelerator*.min=0"]
    in: ["*.accelerator*.max/*", "*.accelerator*.min/*", "*.accelerator*.max zero/create", "*.accelerator*.min zero/create"]
    reason: Terraform sends 0 for the bound that the spec leaves out, and a maximum of 0 excludes every accelerator.
    source: the SDK on AcceleratorCountRequest.max
  - in: ["*.scaleInAfter/remove"]
    what: [-UpdateCapacityProvider.*.scaleInAfter=0]
    reason: A removed delay goes back to AWS's default, where Terraform sends a delay of 0.
    source: the SDK on InfrastructureOptimization.scaleInAfter
  - in: [managedInstancesProvider.*/zero]
    what: ["+UpdateCapacityProvider.managedInstancesProvider.*=[]"]
    <<: &explicitEmpty
      reason: The spec has an empty list or map, and so does the request. Terraform leaves the member out.
      source: the SDK, in which each of these members is optional
  - in: [autoScalingGroupProvider.*/remove, "*.autoScalingGroupArn/zero", "*.capacityOptionType/remove", "*.ec2InstanceProfileArn/set"]
    what: [+UpdateCapacityProvider]
    <<: *editIsSent

ecs/Cluster:
  - what: ["+*Cluster.*.cloudWatchEncryptionEnabled=false", "+*Cluster.*.s3EncryptionEnabled=false"]
    <<: *explicitOff
  - what: ["-*Cluster.configuration.executeCommandConfiguration.logging"]
    <<: &awsDefault
      reason: Terraform sends its default for what the spec leaves out, and it is AWS's default too.
      source: the SDK on each member, which gives the default
  - in: [configuration.*/*, serviceConnectDefaults.*/*]
    what: [-UpdateCluster.settings.name, -UpdateCluster.settings.value]
    <<: &unchanged
      reason: Terraform repeats settings that have not changed. Hawser sends those that have.
      source: the SDK, in which each of these members is optional in the update
  - in: [configuration.*/removeBlock]
    what: [-UpdateCluster]
    <<: *unchanged
  - in: [setting.name/removeBlock]
    what: [+UpdateCluster]
    <<: &removalResets
      reason: A value that Hawser had applied is reset when it is removed. Terraform leaves it in AWS.
      source: &removal docs/compatibility.md, a field removed from the spec
  - in: [setting.value/zero]
    what: [-UpdateCluster.settings.value=""]
    <<: &blank
      reason: Empty text is unset, and is not sent. Where AWS requires the member, its refusal is reported.
      source: *emptyText

ecs/ClusterCapacityProviders:
  - what: [+PutClusterCapacityProviders.*.base=0, +PutClusterCapacityProviders.*.weight=0]
    <<: &zeroShare
      reason: The spec says 0, and so does the request. Terraform leaves the member out.
      source: the SDK on CapacityProviderStrategyItem, where 0 is the default of both

ecs/Service:
  - what: ["+*Service.capacityProviderStrategy.base=0", +CreateService.capacityProviderStrategy.weight=0]
    <<: *zeroShare
  - what: [+CreateService.enableECSManagedTags=false, +CreateService.enableExecuteCommand=false]
    <<: *explicitOff
  - what:
      - "-CreateService.capacityProviderStrategy=[]"
      - "-CreateService.vpcLatticeConfigurations=[]"
      - "-UpdateService.networkConfiguration.awsvpcConfiguration.securityGroups=[]"
      - -DeleteService.force=false
    <<: *unsetOff
  - what:
      - -CreateService.deploymentConfiguration.maximumPercent
      - -CreateService.deploymentConfiguration.minimumHealthyPercent
      - -CreateService.deploymentConfiguration.minimumHealthyPercent=0
    <<: *awsDefault
  - what: ["-*Service.*.timeout.idleTimeoutSeconds=0", "-*Service.*.timeout.perRequestTimeoutSeconds=0"]
    in: [serviceConnectConfiguration.service.timeout.*]
    reason: Terraform sends 0, for no timeout, as the one that the spec leaves out. AWS refuses that for a TCP port.
    source: hashicorp/terraform-provider-aws issue 38432
  - in: [deploymentConfiguration.*/create]
    what: [+CreateService.deploymentConfiguration.bakeTimeInMinutes, +CreateService.deploymentConfiguration.lifecycleHooks.*]
    <<: &dropped
      reason: Terraform drops the field on this path. The call takes it, and Hawser ignores no field.
      source: the SDK, which has each member in this call
  - in: [deploymentConfiguration.*/create, taskDefinition/create]
    what: [-UpdateService]
    reason: Terraform's second apply sends what its create dropped, or a bare family again. Hawser's create was complete.
    source: the record, in which the update has only those members
  - in: ["*/edit*", "*/zero", "*/set", "*/remove*"]
    what:
      - +UpdateService.deploymentConfiguration.bakeTimeInMinutes=0
      - +UpdateService.deploymentConfiguration.deploymentCircuitBreaker.enable
      - +UpdateService.deploymentConfiguration.deploymentCircuitBreaker.rollback=false
      - +UpdateService.deploymentConfiguration.maximumPercent
      - +UpdateService.deploymentConfiguration.minimumHealthyPercent
      - +UpdateService.deploymentConfiguration.strategy
    <<: *wholeBlock
  - in: [alarms.alarmNames/removeBlock]
    what: [-UpdateService.deploymentConfiguration.alarms.alarmNames, "+UpdateService.deploymentConfiguration.alarms.alarmNames=[]"]
    reason: Both turn the alarms off. Terraform leaves their names on the service.
    source: the AWS CDK, whose services turn alarms off with an empty AlarmNames
  - in: [deploymentConfiguration.canaryConfiguration.*, deploymentConfiguration.linearConfiguration.*]
    what: ["-*Service.deploymentConfiguration.*Percent=0", "-*Service.deploymentConfiguration.*BakeTimeInMinutes=0"]
    reason: Terraform sends 0 for the one of the pair that the spec leaves out. Hawser lets AWS choose it.
    source: Terraform's schema, which has each as computed and refuses a percentage of 0
  - in: ["*propagateTags/remove", volumeConfiguration.*/removeBlock, BLUE_GREEN/edit3]
    what: [+UpdateService.propagateTags, "+UpdateService.deploymentConfiguration.lifecycleHooks=[]", "+UpdateService.volumeConfigurations=[]"]
    <<: *removalResets
  - in: ["*/zero"]
    what:
      - "+UpdateService.deploymentConfiguration.lifecycleHooks.lifecycleStages=[]"
      - "+UpdateService.serviceConnectConfiguration.logConfiguration.options={}"
      - "+UpdateService.volumeConfigurations.managedEBSVolume.tagSpecifications.tags=[]"
    <<: *explicitEmpty
  - in: [loadBalancer.advancedConfiguration.*/zero, serviceRegistries.registryArn/zero, volumeConfiguration.name/zero, vpcLatticeConfigurations.*/zero]
    what: ['-UpdateService.*=""', "+UpdateService.serviceRegistries=[]", refused]
    <<: *blank
  - in:
      - "* DAEMON/edit2"
      - "ECS DAEMON: deploymentMinimumHealthyPercent/remove"
    what: [+UpdateService]
    reason: Terraform takes a daemon's minimum of 100 for unset and leaves the old one. Hawser resets it to 0.
    source: the SDK on minimumHealthyPercent, whose default for a daemon is 0
  - in:
      - alarms.alarmNames/zero
      - deploymentConfiguration.bakeTimeInMinutes/*
      - deploymentConfiguration.canaryConfiguration.*
      - deploymentConfiguration.linearConfiguration.*
      - deploymentConfiguration.strategy/remove
      - serviceConnectConfiguration.*/zero
      - serviceConnectConfiguration.*/set
      - serviceConnectConfiguration.*/remove
    what: [+UpdateService]
    <<: *editIsSent
  - in: [triggers/*]
    what: [+UpdateService]
    reason: A changed trigger is one update, which deploys if forceNewDeployment is set. Terraform sends it only then.
    source: docs/reference/ecs/service.md, triggers
  - in: ["*desiredCount/remove", networkConfiguration.*/removeBlock]
    what: [-UpdateService]
    reason: A removed count or network stays, with an event. Terraform scales the service to 0, or sends an empty update.
    source: *removal
  - in: ["ECS DAEMON: deploymentMaximumPercent/*", sigintRollback/*]
    what: [-UpdateService]
    <<: &emptyUpdate
      reason: Terraform makes the call for any changed argument, here with nothing in it that changed.
      source: the record

ecs/TaskDefinition:
  - what:
      - -RegisterTaskDefinition.volumes.configuredAtLaunch=false
      - -RegisterTaskDefinition.volumes.dockerVolumeConfiguration.autoprovision=false
      - "-RegisterTaskDefinition.proxyConfiguration.properties=[]"
    <<: *unsetOff
  - in: [runtimePlatform.*/remove, volume.dockerVolumeConfiguration.*/zero]
    what: ["+RegisterTaskDefinition.runtimePlatform={}", "+RegisterTaskDefinition.volumes.dockerVolumeConfiguration.*={}"]
    <<: *explicitEmpty
  - what: [-RegisterTaskDefinition.volumes.s3filesVolumeConfiguration.rootDirectory]
    <<: *awsDefault
  - in: [volume.efsVolumeConfiguration.rootDirectory/zero]
    what: [+RegisterTaskDefinition.volumes.efsVolumeConfiguration.rootDirectory]
    reason: An empty directory is unset, and so is sent as the default of /.
    source: the SDK on EFSVolumeConfiguration.rootDirectory, where / is the same as none
  - in: [proxyConfiguration.containerName/zero, volume.name/zero]
    what: ['-RegisterTaskDefinition.*=""', refused]
    <<: *blank
  - in: [family/edit]
    what: [-RegisterTaskDefinition, -DeregisterTaskDefinition]
    reason: Another family is another resource, so the edit is reported and nothing is replaced.
    source: docs/compatibility.md, an edit to a create-only field
  - in: [networkMode/remove]
    what: [-RegisterTaskDefinition, -DeregisterTaskDefinition]
    <<: &removalKeeps
      reason: A removed value that AWS would choose by itself stays as it is, with an event.
      source: *removal
  - in: [volume.dockerVolumeConfiguration.scope/remove]
    what: [+RegisterTaskDefinition, +DeregisterTaskDefinition]
    <<: *editIsSent

mq/Broker:
  - what:
      - -CreateBroker.LdapServerMetadata.*SearchSubtree=false
      - -CreateBroker.Logs.General=false
      - "-CreateBroker.Users.Groups=[]"
      - -CreateBroker.Users.ReplicationUser=false
    <<: *unsetOff
  - what: ["+CreateUser.Groups=[]"]
    reason: A user with no groups is sent with an empty list, as Terraform's CreateBroker and UpdateUser send one.
    source: the record
  - in: [configuration.id/create, configuration.revision zero/create, configuration.revision/zero, configuration.revision/set, configuration.revision/remove]
    what: ["+*Broker.Configuration.Revision", +UpdateBroker, -UpdateBroker, -RebootBroker]
    reason: Without a revision, or with 0, Hawser names the latest one at the create and at an edit. Terraform sends the id alone.
    source: docs/compatibility.md, mq Broker
  - in: [configuration.id/zero, configuration.id/set]
    what: [+UpdateBroker]
    <<: *editIsSent
  - in: ["*logs.*/*", configuration.*/*, engineVersion/*]
    what:
      - -UpdateBroker.Configuration.Id
      - -UpdateBroker.Configuration.Revision
      - -UpdateBroker.EngineVersion
      - -UpdateBroker.Logs.Audit=false
      - -UpdateBroker.Logs.General=false
    <<: *unchanged
  - in: [user.consoleAccess/*, user.groups/*]
    what: [-UpdateUser.Password]
    <<: *unchanged
  - in: [authenticationStrategy/edit, ldapServerMetadata.*/*, user.replicationUser/*, logs.audit/*]
    what: [+UpdateBroker, +UpdateUser, +RebootBroker]
    reason: Terraform stores these edits and sends nothing. AWS takes them, and applies them at a reboot.
    source: the SDK on UpdateBrokerRequest and UpdateUserRequest; resourceBrokerUpdate in Terraform's mq/broker.go
  - in: [ldapServerMetadata.*/zero, ldapServerMetadata.hosts/remove, "*maintenanceWindowStartTime.time*/zero"]
    what: [refused, '-UpdateBroker.MaintenanceWindowStartTime.*=""']
    <<: *blank
  - in: [user.*/removeBlock]
    what: [-DeleteUser, -RebootBroker]
    reason: Without `user` the broker's users are left to User objects, and none is deleted.
    source: docs/compatibility.md, mq Broker

mq/Configuration:
  - in: [description/zero, description/remove]
    what: [+UpdateConfiguration.Description=""]
    reason: The new revision says that it has no description. Terraform leaves the member out.
    source: the SDK, in which the description belongs to each revision

rds/Cluster:
  - what: ["-*.CopyTagsToSnapshot=false", "-*DBCluster.DeletionProtection=false", "-RestoreDBCluster*.DeletionProtection=false"]
    <<: *awsDefault
  - what: [-RestoreDBClusterFromS3.S3Prefix="", -RestoreDBClusterToPointInTime.RestoreType=""]
    <<: *unsetOff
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
    <<: *dropped
  - in: [engineLifecycleSupport/edit]
    what: [+ModifyDBCluster.EngineLifecycleSupport]
    <<: *dropped
  - what: [-ModifyDBCluster.EngineVersion]
    <<: &prefix
      reason: Terraform sends a version prefix again with every update, since AWS reports the full version.
      source: docs/compatibility.md, other values in status.atProvider
  - in: [clusterMembers/*, enableHttpEndpoint/*, masterPassword/remove]
    what: [-ModifyDBCluster]
    <<: *emptyUpdate
  - in: [deletionProtection/remove]
    what: [-ModifyDBCluster]
    <<: &protection
      reason: Only an explicit false lifts deletion protection.
      source: docs/compatibility.md, rds Instance, Cluster, GlobalCluster
  - in: [dbClusterInstanceClass/zero, dbClusterInstanceClass/remove, domainIamRoleName/remove]
    what: [-ModifyDBCluster]
    <<: *removalKeeps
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
    <<: &insights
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
    <<: *explicitOff
  - in: [serverlessv2ScalingConfiguration.minCapacity/*, serverlessv2ScalingConfiguration.secondsUntilAutoPause/remove]
    what: [+ModifyDBCluster]
    <<: *editIsSent
  - in: [serverlessv2ScalingConfiguration.maxCapacity/edit]
    what: [-ModifyDBCluster.ServerlessV2ScalingConfiguration.SecondsUntilAutoPause]
    <<: *unchanged
  - in: [sourceRegion second/create]
    what: [refused]
    reason: A source region that contradicts the source's ARN is refused before any call.
    source: docs/compatibility.md, rds Cluster

rds/ClusterEndpoint:
  - what: [-ModifyDBClusterEndpoint.EndpointType]
    in: [excludedMembers/*, staticMembers/*]
    <<: *unchanged

rds/ClusterInstance:
  - what: [-CreateDBInstance.CopyTagsToSnapshot=false]
    <<: *awsDefault
  - in: [caCertIdentifier/create]
    what: [+CreateDBInstance.CACertificateIdentifier, -ModifyDBInstance, -RebootDBInstance]
    <<: *inTheCreate
  - in: [monitoringRoleArn/edit]
    what: [+ModifyDBInstance.MonitoringInterval]
    <<: *monitoring

rds/ClusterParameterGroup:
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
    <<: *unnamed

rds/ClusterSnapshot:
  - what: ["-ModifyDBClusterSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff

rds/DBSnapshotCopy:
  - what: ["-ModifyDBSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff
  - what: [+CopyDBSnapshot.TargetCustomAvailabilityZone]
    <<: *dropped

rds/GlobalCluster:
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

rds/Instance:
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

rds/OptionGroup:
  - in: [option.port/*, option.version/*, option.*Memberships/*]
    what: [-ModifyOptionGroup]
    reason: An omitted port, version or membership keeps AWS's value, so there is nothing to send.
    source: docs/compatibility.md, rds OptionGroup
  - in: [option.optionName/zero, option.optionSettings.name/zero]
    what: [refused, -ModifyOptionGroup.OptionsToInclude.OptionName=""]
    <<: *blank

rds/ParameterGroup:
  - what: [-ResetDBParameterGroup.Parameters.ParameterValue]
    <<: *reset
  - in: [parameter.applyMethod/remove]
    what: [-ModifyDBParameterGroup]
    <<: *inForce
  - in: [parameter.name/zero]
    what: [refused]
    <<: *unnamed

rds/Proxy:
  - in: ["*/create"]
    what: [-ModifyDBProxy]
    <<: *secondApply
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

rds/ProxyDefaultTargetGroup:
  - in: [connectionPoolConfig.initQuery/*]
    what: [+ModifyDBProxyTargetGroup, +ModifyDBProxyTargetGroup.ConnectionPoolConfig.InitQuery=""]
    <<: *removalResets
  - what: ["+ModifyDBProxyTargetGroup.ConnectionPoolConfig.SessionPinningFilters=[]"]
    <<: *explicitEmpty

rds/ProxyEndpoint:
  - in: [vpcSecurityGroupIds/zero, vpcSecurityGroupIds/set]
    what: [-ModifyDBProxyEndpoint]
    <<: *noGroups

rds/Snapshot:
  - what: ["-ModifyDBSnapshotAttribute.ValuesTo*=[]"]
    <<: *unsetOff

rds/SubnetGroup:
  - in: [example/edit, subnetIds/edit]
    what: [-ModifyDBSubnetGroup.DBSubnetGroupDescription]
    <<: *unchanged
