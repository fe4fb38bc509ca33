import { anyCase, byFilter, createOnly, defineKind, templatedIdentifier } from "@hawser/binding";
import type { InstanceRoleAssociationTypes } from "../../../generated/instance-role-association.types.ts";
import family from "../../family.ts";
import { ROLE_STATES, roleHooks } from "../../role-associations.ts";

export default defineKind<InstanceRoleAssociationTypes>(family, "InstanceRoleAssociation", {
  externalName: templatedIdentifier("{dbInstanceIdentifier},{roleArn}"),
  timeouts: { create: 10, delete: 10 },
  create: "AddRoleToDBInstance",
  read: "DescribeDBInstances",
  item: "DBInstances.0.AssociatedRoles.0",
  bulk: byFilter("db-instance-id"),
  delete: "RemoveRoleFromDBInstance",
  notFound: ["DBInstanceNotFoundFault", "DBInstanceRoleNotFoundFault"],
  states: ROLE_STATES,
  fields: {
    dbInstanceIdentifier: { same: anyCase },
    featureName: { update: createOnly },
  },
  hooks: roleHooks,
});
