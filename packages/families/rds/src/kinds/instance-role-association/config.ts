import { anyCase, arnOf, byFilter, createOnly, defineKind, ref, templatedIdentifier } from "@hawser/binding";
import type { InstanceRoleAssociationTypes } from "../../../generated/instance-role-association.types.ts";
import family from "../../family.ts";
import { ROLE_STATES, roleHooks } from "../../role-associations.ts";

export default defineKind<InstanceRoleAssociationTypes>(family, "InstanceRoleAssociation", {
  terraform: "aws_db_instance_role_association",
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
    roleArn: { ref: arnOf("iam/Role") },
    dbInstanceIdentifier: { ref: ref("Instance", { from: "spec.forProvider.identifier" }), same: anyCase },
    featureName: { update: createOnly },
  },
  hooks: roleHooks,
});
