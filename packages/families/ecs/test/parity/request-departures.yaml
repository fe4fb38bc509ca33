# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

CapacityProvider:
  - what: ["-*CapacityProvider.*.requireHibernateSupport=false"]
    <<: &unsetOff
      reason: Terraform sends off, or nothing as an empty value, for what the spec leaves out. AWS does the same unasked.
      source: the SDK on each member, which is optional and acts only when true or filled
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
    <<: &editIsSent
      reason: Terraform sees no change when a computed argument is emptied, removed or put back. Hawser sends the edit once.
      source: docs/guarantees.md, no field is silently ignored

Cluster:
  - what: ["+*Cluster.*.cloudWatchEncryptionEnabled=false", "+*Cluster.*.s3EncryptionEnabled=false"]
    <<: &explicitOff
      reason: The spec says off, and so does the request. Terraform leaves the member out, which AWS reads as off too.
      source: the SDK on each member, which acts only when true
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
      source: the record, in which Terraform too reads empty text as unset in most arguments

ClusterCapacityProviders:
  - what: [+PutClusterCapacityProviders.*.base=0, +PutClusterCapacityProviders.*.weight=0]
    <<: &zeroShare
      reason: The spec says 0, and so does the request. Terraform leaves the member out.
      source: the SDK on CapacityProviderStrategyItem, where 0 is the default of both

Service:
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
    reason: Hawser sends the whole block with the values that AWS has, so that nothing in it can fall back to a default.
    source: the SDK, which has each member in the update and does not say that one left out is kept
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
    reason: Terraform makes the call for any changed argument, here with nothing in it that changed.
    source: the record

TaskDefinition:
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
    reason: A removed value that AWS would choose by itself stays as it is, with an event.
    source: *removal
  - in: [volume.dockerVolumeConfiguration.scope/remove]
    what: [+RegisterTaskDefinition, +DeregisterTaskDefinition]
    <<: *editIsSent
