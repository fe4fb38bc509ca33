import { arnOf, byListing, createOnly, defineKind, nameAsIdentifier, ref } from "@hawser/binding";
import type { ProxyTypes } from "../../../generated/proxy.types.ts";
import family from "../../family.ts";
import { keepPasswordTypes } from "./hooks.ts";

export default defineKind<ProxyTypes>(family, "Proxy", {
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
  fields: {
    auth: { adjust: keepPasswordTypes, together: "authentication" },
    "auth.secretArn": { ref: arnOf("secretsmanager/Secret") },
    roleArn: { ref: arnOf("iam/Role"), together: "authentication" },
    vpcSubnetIds: { ref: ref("ec2/Subnet", { from: "status.atProvider.id" }), update: createOnly },
    arn: { read: "DBProxyArn" },
    vpcSecurityGroupIds: {
      ref: ref("ec2/SecurityGroup", { named: "vpcSecurityGroupId" }),
      update: "SecurityGroups",
      zero: "unset",
    },
    idleClientTimeout: { zero: "unset" },
    debugLogging: { zero: "notOnCreate" },
    requireTls: { zero: "notOnCreate", together: "authentication" },
    endpointNetworkType: { update: createOnly },
    engineFamily: { update: createOnly },
    targetConnectionNetworkType: { update: createOnly },
    defaultAuthScheme: { together: "authentication" },
  },
});
