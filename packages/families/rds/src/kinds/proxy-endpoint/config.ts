import { createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ProxyEndpointTypes } from "../../../generated/proxy-endpoint.types.ts";
import family from "../../family.ts";
import { readDespiteJammedName } from "./hooks.ts";

export default defineKind<ProxyEndpointTypes>(family, "ProxyEndpoint", {
  externalName: nameAsIdentifier("DBProxyEndpointName", { within: "dbProxyName" }),
  incarnation: "DBProxyEndpointArn",
  timeouts: { create: 30, update: 30, delete: 60 },
  create: "CreateDBProxyEndpoint",
  read: "DescribeDBProxyEndpoints",
  update: "ModifyDBProxyEndpoint",
  delete: "DeleteDBProxyEndpoint",
  notFound: ["DBProxyEndpointNotFoundFault", "DBProxyNotFoundFault"],
  states: {
    member: "Status",
    ready: ["available"],
    creating: ["creating"],
    deleting: ["deleting"],
    failed: ["incompatible-network", "insufficient-resource-limits"],
  },
  createdAt: "CreatedDate",
  fields: {
    arn: { read: "DBProxyEndpointArn" },
    id: { read: ({ resource }) => [resource.DBProxyName, resource.DBProxyEndpointName].join("/") },
    dbProxyName: { inInitProvider: true },
    targetRole: { update: createOnly, default: "READ_WRITE" },
    vpcSecurityGroupIds: { zero: "unset" },
    vpcSubnetIds: { update: createOnly },
  },
  hooks: { read: readDespiteJammedName },
});
