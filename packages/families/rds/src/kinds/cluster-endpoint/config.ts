import { anyCase, byListing, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { ClusterEndpointTypes } from "../../../generated/cluster-endpoint.types.ts";
import { oneListAtMost } from "./hooks.ts";

const BY_ID = { from: "status.atProvider.id" };

export default kind<ClusterEndpointTypes>("ClusterEndpoint", {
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
  references: {
    clusterIdentifier: ref("Cluster", BY_ID),
    excludedMembers: ref("ClusterInstance", BY_ID),
    staticMembers: ref("ClusterInstance", BY_ID),
  },
  createOnly: ["clusterIdentifier"],
  // AWS takes a deleted instance off these lists.
  changesByItself: ["excludedMembers", "staticMembers"],
  fields: {
    arn: { read: "DBClusterEndpointArn" },
    clusterIdentifier: { sdk: "DBClusterIdentifier", same: anyCase },
    customEndpointType: {
      sdk: "EndpointType",
      read: "CustomEndpointType",
      same: anyCase,
      sendWith: ["excludedMembers", "staticMembers"],
    },
    excludedMembers: { same: anyCase, sendWith: ["staticMembers"], zero: "notOnCreate" },
    staticMembers: { same: anyCase, sendWith: ["excludedMembers"], zero: "notOnCreate" },
  },
  hooks: { beforeUpdate: oneListAtMost },
});
