edit:
  autoScalingGroupProvider:
    managedScaling: {targetCapacity: 90}
fields:
  managedInstancesProvider: &managed
    with:
      autoScalingGroupProvider: null
      cluster: apps
      managedInstancesProvider:
        infrastructureRoleArn: arn:aws:iam::123456789012:role/infrastructure
        instanceLaunchTemplate:
          ec2InstanceProfileArn: arn:aws:iam::123456789012:instance-profile/workers
          networkConfiguration: {subnets: [subnet-1]}
    needs:
      - {apiVersion: ecs.aws.upbound.io/v1beta2, kind: Cluster, metadata: {name: apps}, spec: {forProvider: {region: us-east-1}}}
  cluster: *managed
