import { anyCase, byListing, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ClusterEndpointTypes } from "../../../generated/cluster-endpoint.types.ts";
import family from "../../family.ts";
import { oneListAtMost } from "./hooks.ts";

export default defineKind<ClusterEndpointTypes>(family, "ClusterEndpoint", {
  externalName: nameAsIdentifier("DBClusterEndpointIdentifier"),
  incarnation: "DBClusterEndpointResourceIdentifier",
  timeouts: { create: 30 },
  create: "CreateDBClusterEndpoint",
  read: "DescribeDBClusterEndpoints",
  bulk: byListing(),
  update: "ModifyDBClusterEndpoint",
  delete: "DeleteDBClusterEndpoint",
  notFound: ["DBClusterEndpointNotFoundFault"],
  states: {
    member: "Status",
    creating: ["creating"],
    ready: ["available"],
    deleting: ["deleting"],
    failed: ["inactive"],
  },
  fields: {
    arn: { read: "DBClusterEndpointArn" },
    clusterIdentifier: { sdk: "DBClusterIdentifier", update: createOnly, same: anyCase },
    customEndpointType: {
      sdk: "EndpointType",
      read: "CustomEndpointType",
      same: anyCase,
      sendWith: ["excludedMembers", "staticMembers"],
    },
    // AWS takes a deleted instance off these lists.
    excludedMembers: { zero: "notOnCreate", same: anyCase, sendWith: ["staticMembers"], lateInit: false },
    staticMembers: { zero: "notOnCreate", same: anyCase, sendWith: ["excludedMembers"], lateInit: false },
  },
  hooks: { beforeUpdate: oneListAtMost },
});
