import { byListing, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ProxyTypes } from "../../../generated/proxy.types.ts";
import family from "../../family.ts";
import { keepPasswordTypes } from "./hooks.ts";

export default defineKind<ProxyTypes>(family, "Proxy", {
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
  fields: {
    auth: { adjust: keepPasswordTypes, together: "authentication" },
    roleArn: { together: "authentication" },
    vpcSubnetIds: { update: createOnly },
    arn: { read: "DBProxyArn" },
    vpcSecurityGroupIds: { update: "SecurityGroups", zero: "unset" },
    idleClientTimeout: { zero: "unset" },
    debugLogging: { zero: "notOnCreate" },
    requireTls: { zero: "notOnCreate", together: "authentication" },
    endpointNetworkType: { update: createOnly },
    engineFamily: { update: createOnly },
    targetConnectionNetworkType: { update: createOnly },
    defaultAuthScheme: { together: "authentication" },
  },
});
