import { anyCase, byListing, createOnly, defineKind, nameAsIdentifier, ref } from "@hawser/binding";
import type { ClusterEndpointTypes } from "../../../generated/cluster-endpoint.types.ts";
import family from "../../family.ts";
import { oneListAtMost } from "./hooks.ts";

const BY_ID = { from: "status.atProvider.id" };

export default defineKind<ClusterEndpointTypes>(family, "ClusterEndpoint", {
  terraform: "aws_rds_cluster_endpoint",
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
  omit: ["clusterEndpointIdentifier"],
  fields: {
    arn: { read: "DBClusterEndpointArn" },
    clusterIdentifier: { ref: ref("Cluster", BY_ID), sdk: "DBClusterIdentifier", update: createOnly, same: anyCase },
    customEndpointType: {
      sdk: "EndpointType",
      read: "CustomEndpointType",
      same: anyCase,
      sendWith: ["excludedMembers", "staticMembers"],
    },
    // AWS takes a deleted instance off these lists.
    excludedMembers: {
      ref: ref("ClusterInstance", BY_ID),
      zero: "notOnCreate",
      same: anyCase,
      sendWith: ["staticMembers"],
      lateInit: false,
    },
    staticMembers: {
      ref: ref("ClusterInstance", BY_ID),
      zero: "notOnCreate",
      same: anyCase,
      sendWith: ["excludedMembers"],
      lateInit: false,
    },
  },
  hooks: { beforeUpdate: oneListAtMost },
});
