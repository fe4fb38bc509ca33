import { arnOf, byListing, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { ProxyTypes } from "../../../generated/proxy.types.ts";
import { keepPasswordTypes } from "./hooks.ts";

export default kind<ProxyTypes>("Proxy", {
  terraform: "aws_db_proxy",
  externalName: nameAsIdentifier("DBProxyName"),
  incarnation: "DBProxyArn",
  timeouts: { create: 30, update: 30, delete: 60 },
  create: "CreateDBProxy",
  read: "DescribeDBProxies",
  bulk: byListing(),
  update: "ModifyDBProxy",
  delete: "DeleteDBProxy",
  notFound: ["DBProxyNotFoundFault"],
  states: {
    member: "Status",
    ready: ["available"],
    creating: ["creating"],
    deleting: ["deleting"],
    failed: ["incompatible-network", "insufficient-resource-limits", "suspended"],
  },
  createdAt: "CreatedDate",
  omit: ["name"],
  references: {
    "auth.secretArn": arnOf("secretsmanager/Secret"),
    roleArn: arnOf("iam/Role"),
    vpcSecurityGroupIds: ref("ec2/SecurityGroup", { named: "vpcSecurityGroupId" }),
    vpcSubnetIds: ref("ec2/Subnet", { from: "status.atProvider.id" }),
  },
  createOnly: ["endpointNetworkType", "engineFamily", "targetConnectionNetworkType", "vpcSubnetIds"],
  together: [["auth", "defaultAuthScheme", "requireTls", "roleArn"]],
  fields: {
    arn: { read: "DBProxyArn" },
    auth: { adjust: keepPasswordTypes },
    vpcSecurityGroupIds: { update: "SecurityGroups", zero: "unset" },
    idleClientTimeout: { zero: "unset" },
    debugLogging: { zero: "notOnCreate" },
    requireTls: { zero: "notOnCreate" },
  },
});
