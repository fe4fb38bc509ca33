import { anyCase, byFilter, createOnly, defineKind, templatedIdentifier } from "@hawser/binding";
import type { ClusterRoleAssociationTypes } from "../../../generated/cluster-role-association.types.ts";
import family from "../../family.ts";
import { ROLE_STATES, roleHooks } from "../../role-associations.ts";

export default defineKind<ClusterRoleAssociationTypes>(family, "ClusterRoleAssociation", {
  externalName: templatedIdentifier("{dbClusterIdentifier},{roleArn}"),
  timeouts: { create: 10, delete: 10 },
  create: "AddRoleToDBCluster",
  read: "DescribeDBClusters",
  item: "DBClusters.0.AssociatedRoles.0",
  bulk: byFilter("db-cluster-id"),
  delete: "RemoveRoleFromDBCluster",
  notFound: ["DBClusterNotFoundFault", "DBClusterRoleNotFoundFault"],
  states: ROLE_STATES,
  fields: {
    dbClusterIdentifier: { same: anyCase },
    featureName: { update: createOnly },
  },
  hooks: roleHooks,
});
