import { anyCase, arnOf, byFilter, kind, ref, templatedIdentifier } from "@hawser/binding";
import type { ClusterRoleAssociationTypes } from "../../../generated/cluster-role-association.types.ts";
import { ROLE_STATES, roleHooks } from "../../role-associations.ts";

export default kind<ClusterRoleAssociationTypes>("ClusterRoleAssociation", {
  terraform: "aws_rds_cluster_role_association",
  externalName: templatedIdentifier("{dbClusterIdentifier},{roleArn}"),
  timeouts: { create: 10, delete: 10 },
  create: "AddRoleToDBCluster",
  read: "DescribeDBClusters",
  item: "DBClusters.0.AssociatedRoles.0",
  bulk: byFilter("db-cluster-id"),
  delete: "RemoveRoleFromDBCluster",
  notFound: ["DBClusterNotFoundFault", "DBClusterRoleNotFoundFault"],
  states: ROLE_STATES,
  references: {
    dbClusterIdentifier: ref("Cluster", { from: "status.atProvider.id" }),
    roleArn: arnOf("iam/Role"),
  },
  createOnly: ["featureName"],
  fields: { dbClusterIdentifier: { same: anyCase } },
  hooks: roleHooks,
});
