/** Why the policy of a kind may lack an action that CloudFormation's handlers list for it. */

export interface Reason {
  why: string;
  /** By `family/Kind`. */
  actions: Record<string, string[]>;
}

const inService =
  (prefix: string) =>
  (names: string): string[] =>
    names.split(" ").map((name) => `${prefix}:${name}`);

const [ec2, ecs, iam, rds] = [inService("ec2"), inService("ecs"), inService("iam"), inService("rds")];

const each = (family: string, kinds: string, actions: string[]): Reason["actions"] =>
  Object.fromEntries(kinds.split(" ").map((kind) => [`${family}/${kind}`, actions]));

const instanceLookups = rds(
  "DescribeDBClusterSnapshots DescribeDBEngineVersions DescribeDBInstanceAutomatedBackups " +
    "DescribeDBParameterGroups DescribeDBSnapshots DescribeEvents",
);

export const notNeeded: Reason[] = [
  {
    why:
      "A call that the handler makes itself, to list, check, wait, cancel or reboot. " +
      "Where Hawser makes the same call, the kind's config brings it into the policy.",
    actions: {
      "ecs/Cluster": ecs("ListClusters"),
      "ecs/ClusterCapacityProviders": ecs("DescribeCapacityProviders ListClusters"),
      "ecs/Service": ecs(
        "DescribeServiceDeployments ListClusters ListServiceDeployments ListServices StopServiceDeployment",
      ),
      "rds/Cluster": rds(
        "DescribeDBClusterAutomatedBackups DescribeDBClusterSnapshots DescribeDBInstances DescribeDBSnapshots " +
          "DescribeDBSubnetGroups DescribeEvents DescribeGlobalClusters",
      ),
      "rds/ClusterInstance": [...instanceLookups, ...rds("RebootDBInstance")],
      "rds/ClusterParameterGroup": rds("DescribeDBClusters DescribeEngineDefaultClusterParameters"),
      "rds/ClusterSnapshot": rds("DescribeDBClusters"),
      "rds/Instance": [...instanceLookups, ...rds("DescribeDBClusters")],
      "rds/ParameterGroup": rds("DescribeEngineDefaultParameters"),
      "rds/ProxyDefaultTargetGroup": rds("DescribeDBProxies"),
      "rds/Snapshot": rds("DescribeDBInstances"),
    },
  },
  {
    why: "Hawser takes the tags from the resource's description.",
    actions: {
      ...each("ecs", "CapacityProvider Cluster Service TaskDefinition", ecs("ListTagsForResource")),
      ...each("rds", "ClusterSnapshot GlobalCluster Snapshot", rds("ListTagsForResource")),
      "mq/Configuration": ["mq:ListTags"],
    },
  },
  {
    why:
      "A property of the CloudFormation type is a kind of its own here, with its own policy: AccountSettingDefault, " +
      "ClusterCapacityProviders, a role association, DBInstanceAutomatedBackupsReplication or ProxyTarget.",
    actions: {
      "ecs/Cluster": ecs("PutAccountSettingDefault PutClusterCapacityProviders"),
      "rds/Cluster": rds("AddRoleToDBCluster RemoveRoleFromDBCluster"),
      ...each(
        "rds",
        "ClusterInstance Instance",
        rds(
          "AddRoleToDBInstance RemoveRoleFromDBInstance " +
            "StartDBInstanceAutomatedBackupsReplication StopDBInstanceAutomatedBackupsReplication",
        ),
      ),
      "rds/ProxyDefaultTargetGroup": rds("DeregisterDBProxyTargets DescribeDBProxyTargets RegisterDBProxyTargets"),
    },
  },
  {
    why: "The type also stands for Instance. A cluster's member is not restored or replicated by itself.",
    actions: {
      "rds/ClusterInstance": rds(
        "CreateDBInstanceReadReplica PromoteReadReplica RestoreDBInstanceFromDBSnapshot RestoreDBInstanceToPointInTime",
      ),
    },
  },
  {
    why: "The kind has no field for it: a body in S3, a cluster outside a VPC, or a target group's tags.",
    actions: {
      "apigatewayv2/API": ["s3:getObject"],
      "rds/Cluster": rds(
        "DisableInternetAccessGateway DisableVpcNetworking EnableInternetAccessGateway EnableVpcNetworking",
      ),
      "rds/ProxyDefaultTargetGroup": rds("AddTagsToResource ListTagsForResource RemoveTagsFromResource"),
    },
  },
  {
    why: "Hawser changes a cluster's settings with UpdateCluster, which AWS's service reference says needs only itself.",
    actions: { "ecs/Cluster": ecs("PutAccountSetting UpdateClusterSettings") },
  },
  {
    why:
      "Hawser does not call it, and AWS's service reference does not give it as a dependent action of any call that " +
      "the kind makes. The RDS guide's policy for creating an instance has no EC2 action either.",
    actions: {
      "ecs/TaskDefinition": iam("GetRole"),
      "rds/Cluster": ec2("DescribeSecurityGroups"),
      ...each("rds", "ClusterInstance Instance", [
        ...ec2("DescribeAccountAttributes DescribeAvailabilityZones DescribeInternetGateways DescribeSecurityGroups"),
        ...ec2("DescribeSubnets DescribeVpcAttribute DescribeVpcs"),
        ...iam("GetRole ListRoles"),
      ]),
    },
  },
  {
    why: "No operation on this resource is a PUT, and it has no tags. Its update is a PATCH.",
    actions: each(
      "apigatewayv2",
      "APIMapping Authorizer Deployment Integration IntegrationResponse Model Route RouteResponse",
      ["apigateway:PUT"],
    ),
  },
  {
    why: "Hawser never deletes a service-linked role, which the whole account shares.",
    actions: { "apigatewayv2/VPCLink": iam("DeleteServiceLinkedRole GetServiceLinkedRoleDeletionStatus") },
  },
];
