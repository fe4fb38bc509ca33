# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    A call that the handler makes itself, to list, check, wait, cancel or reboot. Where Hawser makes the same
    call, the kind's config brings it into the policy.
  actions:
    Cluster:
      - rds:DescribeDBClusterAutomatedBackups
      - rds:DescribeDBClusterSnapshots
      - rds:DescribeDBInstances
      - rds:DescribeDBSnapshots
      - rds:DescribeDBSubnetGroups
      - rds:DescribeEvents
      - rds:DescribeGlobalClusters
    ClusterInstance:
      - rds:DescribeDBClusterSnapshots
      - rds:DescribeDBEngineVersions
      - rds:DescribeDBInstanceAutomatedBackups
      - rds:DescribeDBParameterGroups
      - rds:DescribeDBSnapshots
      - rds:DescribeEvents
      - rds:RebootDBInstance
    ClusterParameterGroup:
      - rds:DescribeDBClusters
      - rds:DescribeEngineDefaultClusterParameters
    ClusterSnapshot:
      - rds:DescribeDBClusters
    Instance:
      - rds:DescribeDBClusterSnapshots
      - rds:DescribeDBEngineVersions
      - rds:DescribeDBInstanceAutomatedBackups
      - rds:DescribeDBParameterGroups
      - rds:DescribeDBSnapshots
      - rds:DescribeEvents
      - rds:DescribeDBClusters
    ParameterGroup:
      - rds:DescribeEngineDefaultParameters
    ProxyDefaultTargetGroup:
      - rds:DescribeDBProxies
    Snapshot:
      - rds:DescribeDBInstances
- why: >-
    Hawser takes the tags from the resource's description.
  actions:
    ClusterSnapshot:
      - rds:ListTagsForResource
    GlobalCluster:
      - rds:ListTagsForResource
    Snapshot:
      - rds:ListTagsForResource
- why: >-
    A property of the CloudFormation type is a kind of its own here, with its own policy: a role association,
    DBInstanceAutomatedBackupsReplication or ProxyTarget.
  actions:
    Cluster:
      - rds:AddRoleToDBCluster
      - rds:RemoveRoleFromDBCluster
    ClusterInstance:
      - rds:AddRoleToDBInstance
      - rds:RemoveRoleFromDBInstance
      - rds:StartDBInstanceAutomatedBackupsReplication
      - rds:StopDBInstanceAutomatedBackupsReplication
    Instance:
      - rds:AddRoleToDBInstance
      - rds:RemoveRoleFromDBInstance
      - rds:StartDBInstanceAutomatedBackupsReplication
      - rds:StopDBInstanceAutomatedBackupsReplication
    ProxyDefaultTargetGroup:
      - rds:DeregisterDBProxyTargets
      - rds:DescribeDBProxyTargets
      - rds:RegisterDBProxyTargets
- why: >-
    The type also stands for Instance. A cluster's member is not restored or replicated by itself.
  actions:
    ClusterInstance:
      - rds:CreateDBInstanceReadReplica
      - rds:PromoteReadReplica
      - rds:RestoreDBInstanceFromDBSnapshot
      - rds:RestoreDBInstanceToPointInTime
- why: >-
    The kind has no field for it: a cluster outside a VPC, or a target group's tags.
  actions:
    Cluster:
      - rds:DisableInternetAccessGateway
      - rds:DisableVpcNetworking
      - rds:EnableInternetAccessGateway
      - rds:EnableVpcNetworking
    ProxyDefaultTargetGroup:
      - rds:AddTagsToResource
      - rds:ListTagsForResource
      - rds:RemoveTagsFromResource
- why: >-
    Hawser does not call it, and AWS's service reference does not give it as a dependent action of any call that
    the kind makes. The RDS guide's policy for creating an instance has no EC2 action either.
  actions:
    Cluster:
      - ec2:DescribeSecurityGroups
    ClusterInstance:
      - ec2:DescribeAccountAttributes
      - ec2:DescribeAvailabilityZones
      - ec2:DescribeInternetGateways
      - ec2:DescribeSecurityGroups
      - ec2:DescribeSubnets
      - ec2:DescribeVpcAttribute
      - ec2:DescribeVpcs
      - iam:GetRole
      - iam:ListRoles
    Instance:
      - ec2:DescribeAccountAttributes
      - ec2:DescribeAvailabilityZones
      - ec2:DescribeInternetGateways
      - ec2:DescribeSecurityGroups
      - ec2:DescribeSubnets
      - ec2:DescribeVpcAttribute
      - ec2:DescribeVpcs
      - iam:GetRole
      - iam:ListRoles
