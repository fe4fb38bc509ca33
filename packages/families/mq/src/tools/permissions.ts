import { inService, keysThrough, linkedRole } from "@hawser/binding";
import type { Dependency, Grant, Limits, Permissions } from "@hawser/binding";

function dependencies(limits: Limits): Dependency[] {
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

export const permissions: Permissions = { dependencies };
