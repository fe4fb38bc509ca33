/** What AWS checks besides an operation's own action, because the service acts in the caller's name. */
import { inService, type Grant, type Limits } from "./grant.ts";

/** The operations, by a pattern for their whole names, and what they need. */
type Dependency = [operations: string, ...grants: Grant[]];

const passRole = (sid: string, services: string[], { passRole: roles }: Limits): Grant => ({
  sid,
  actions: ["iam:PassRole"],
  resources: roles,
  condition: { StringEquals: { "iam:PassedToService": services.map((service) => `${service}.amazonaws.com`) } },
});

/** The service makes this role the first time that an account uses it. */
const linkedRole = (sid: string, service: string): Grant => ({
  sid,
  actions: ["iam:CreateServiceLinkedRole"],
  resources: [`arn:*:iam::*:role/aws-service-role/${service}.amazonaws.com/*`],
  condition: { StringEquals: { "iam:AWSServiceName": `${service}.amazonaws.com` } },
});

const keysThrough = (sid: string, services: string[], { kmsKey }: Limits): Grant => ({
  sid,
  actions: inService("kms", "CreateGrant Decrypt DescribeKey GenerateDataKey"),
  resources: kmsKey,
  condition: { StringLike: { "kms:ViaService": services.map((service) => `${service}.*.amazonaws.com*`) } },
});

function rds(limits: Limits): Dependency[] {
  const databases = "(Create|Modify)DB(Instance|Cluster)|CreateDBInstanceReadReplica|RestoreDB.*";
  const managedPassword = (actions: string): Grant => ({
    sid: "RdsManagedPassword",
    actions: inService("secretsmanager", actions),
    resources: ["arn:*:secretsmanager:*:*:secret:rds!*"],
  });
  const own = (actions: string): Grant => ({ sid: "Rds", actions: inService("rds", actions) });
  return [
    [
      `${databases}|(AddRoleTo|RemoveRoleFrom).*|(Create|Modify)DBProxy|ModifyOptionGroup`,
      passRole("RdsPassRole", ["rds", "monitoring.rds"], limits),
    ],
    [
      `${databases}|CopyDBSnapshot|StartActivityStream|StartDBInstanceAutomatedBackupsReplication`,
      keysThrough("RdsKeys", ["rds", "secretsmanager"], limits),
    ],
    [databases, managedPassword("CreateSecret TagResource")],
    ["ModifyDB(Instance|Cluster)", managedPassword("RotateSecret")],
    ["CreateDB(Instance|Cluster|SubnetGroup|Proxy)|RestoreDB.*", linkedRole("RdsLinkedRole", "rds")],
    // Any of these can be the first thing that an account makes.
    ["Create(DB(Cluster)?ParameterGroup|OptionGroup|EventSubscription)", linkedRole("RdsLinkedRole", "rds")],
    // A snapshot of RDS Custom takes its engine version along.
    ["CopyDBSnapshot", { sid: "RdsCustomEngine", actions: ["rds:CopyCustomDBEngineVersion"] }],
    [
      "CreateDBInstanceReadReplica|CreateDBCluster|CopyDBSnapshot|StartDBInstanceAutomatedBackupsReplication",
      own("CrossRegionCommunication"),
    ],
    // A Multi-AZ cluster makes and changes its own instances.
    ["CreateDBCluster|RestoreDBCluster(FromSnapshot|ToPointInTime)", own("CreateDBInstance")],
    ["ModifyDBCluster", own("ModifyDBInstance")],
    ["DeleteDBCluster", own("DeleteDBInstance CreateDBClusterSnapshot")],
    // An Oracle container database has a tenant database. The snapshot is the final one.
    ["(Create|Modify)DBInstance|RestoreDBInstance(FromDBSnapshot|ToPointInTime)", own("CreateTenantDatabase")],
    ["DeleteDBInstance", own("DeleteTenantDatabase CreateDBSnapshot")],
    ["CreateBlueGreenDeployment", own("AddTagsToResource CreateDBInstanceReadReplica")],
    ["SwitchoverBlueGreenDeployment", own("ModifyDBInstance PromoteReadReplica")],
    ["DeleteBlueGreenDeployment", own("DeleteDBInstance")],
  ];
}

function ecs(limits: Limits): Dependency[] {
  return [
    [
      "RegisterTaskDefinition|(Create|Update)(Service|CapacityProvider)",
      passRole("EcsPassRole", ["ecs", "ecs-tasks"], limits),
    ],
    ["(Create|Update)CapacityProvider", passRole("EcsPassInstanceRole", ["ec2"], limits)],
    // A provider of managed instances belongs to one cluster, and ECS attaches it there.
    [
      "(Create|Update|Delete)CapacityProvider",
      { sid: "EcsManagedInstances", actions: ["ecs:PutClusterCapacityProviders"] },
    ],
    ["Create(Cluster|Service|CapacityProvider)", linkedRole("EcsLinkedRole", "ecs")],
    ["(Create|Update)Cluster", { sid: "EcsStorageKey", actions: ["kms:DescribeKey"], resources: limits.kmsKey }],
    [
      "CreateCapacityProvider",
      { sid: "EcsAutoScaling", actions: inService("autoscaling", "CreateOrUpdateTags DescribeAutoScalingGroups") },
    ],
  ];
}

function mq(limits: Limits): Dependency[] {
  const network = (actions: string): Grant => ({ sid: "MqNetwork", actions: inService("ec2", actions) });
  const attachment = (actions: string): Grant => ({
    sid: "MqInterfacePermissions",
    actions: inService("ec2", actions),
    condition: { StringEquals: { "ec2:AuthorizedService": "mq.amazonaws.com" } },
  });
  return [
    [
      "CreateBroker",
      network("CreateNetworkInterface CreateSecurityGroup CreateVpcEndpoint ModifyNetworkInterfaceAttribute"),
      network("DescribeInternetGateways DescribeNetworkInterfacePermissions DescribeNetworkInterfaces"),
      network("DescribeRouteTables DescribeSecurityGroups DescribeSubnets DescribeVpcEndpoints DescribeVpcs"),
      attachment("CreateNetworkInterfacePermission"),
      { sid: "MqNetwork", actions: ["route53:AssociateVPCWithHostedZone"] },
      linkedRole("MqLinkedRole", "mq"),
      keysThrough("MqKeys", ["mq"], limits),
      { sid: "MqReplicas", actions: ["mq:CreateReplicaBroker"] },
    ],
    [
      "UpdateBroker",
      { sid: "MqAccessConfiguration", actions: ["mq:UpdateBrokerAccessConfiguration"] },
      {
        sid: "MqResourceShares",
        actions: ["ram:AssociateResourceShare", "vpc-lattice:PutResourcePolicy"],
        resources: [
          ...(limits.resourceShare ?? ["arn:*:ram:*:*:resource-share/*"]),
          "arn:*:vpc-lattice:*:*:resourceconfiguration/*",
        ],
      },
    ],
    [
      "(Create|Update)Broker",
      { sid: "MqLogs", actions: ["logs:CreateLogGroup"], resources: ["arn:*:logs:*:*:log-group:/aws/amazonmq/*"] },
    ],
    [
      "DeleteBroker",
      network("DeleteNetworkInterface DeleteVpcEndpoints DetachNetworkInterface"),
      attachment("DeleteNetworkInterfacePermission"),
    ],
  ];
}

function apigatewayv2(limits: Limits): Dependency[] {
  const delivery = "CreateLogDelivery DeleteLogDelivery GetLogDelivery ListLogDeliveries UpdateLogDelivery";
  const accessLogs = inService("logs", `${delivery} DescribeLogGroups DescribeResourcePolicies PutResourcePolicy`);
  const truststores = {
    sid: "ApiGatewayTruststores",
    actions: inService("apigateway", "AddCertificateToDomain RemoveCertificateFromDomain"),
    resources: ["arn:*:apigateway:*::/domainnames", "arn:*:apigateway:*::/domainnames/*"],
  };
  // There is no default, because it would let the provider read every object of the account.
  const truststoreObjects = (limits.truststoreBucket ?? []).map((bucket): Grant => ({
    sid: "ApiGatewayTruststoreObjects",
    actions: inService("s3", "GetObject GetObjectVersion"),
    resources: [`arn:*:s3:::${bucket}/*`],
  }));
  return [
    ["(Create|Update)(Api|Authorizer|Integration)|ReimportApi", passRole("ApiGatewayPassRole", ["apigateway"], limits)],
    ["Create(DomainName|VpcLink)", linkedRole("ApiGatewayLinkedRole", "ops.apigateway")],
    ["(Create|Update|Delete)Stage|DeleteAccessLogSettings", { sid: "ApiGatewayAccessLogs", actions: accessLogs }],
    ["(Create|Update)DomainName", truststores, ...truststoreObjects],
    // The SDK tags with POST, but CloudFormation's handlers list PUT for it too.
    [
      "TagResource",
      { sid: "ApiGatewayPutTagging", actions: ["apigateway:PUT"], resources: ["arn:*:apigateway:*::/tags/*"] },
    ],
  ];
}

const byFamily: Record<string, (limits: Limits) => Dependency[]> = { rds, ecs, mq, apigatewayv2 };

export function dependenciesOf(family: string, operation: string, limits: Limits): Grant[] {
  return (byFamily[family]?.(limits) ?? []).flatMap(([operations, ...grants]) =>
    new RegExp(`^(${operations})$`).test(operation) ? grants : [],
  );
}
