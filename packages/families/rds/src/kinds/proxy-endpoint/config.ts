import { createOnly, defineKind, nameAsIdentifier, ref } from "@hawser/binding";
import type { ProxyEndpointTypes } from "../../../generated/proxy-endpoint.types.ts";
import family from "../../family.ts";
import { readDespiteJammedName } from "./hooks.ts";

export default defineKind<ProxyEndpointTypes>(family, "ProxyEndpoint", {
  terraform: "aws_db_proxy_endpoint",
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
  omit: ["dbProxyEndpointName"],
  fields: {
    dbProxyName: { ref: ref("Proxy") },
    arn: { read: "DBProxyEndpointArn" },
    id: { read: ({ resource }) => [resource.DBProxyName, resource.DBProxyEndpointName].join("/") },
    targetRole: { update: createOnly, default: "READ_WRITE" },
    vpcSecurityGroupIds: { ref: ref("ec2/SecurityGroup", { named: "vpcSecurityGroupId" }), zero: "unset" },
    vpcSubnetIds: { update: createOnly },
  },
  hooks: { read: readDespiteJammedName },
});
