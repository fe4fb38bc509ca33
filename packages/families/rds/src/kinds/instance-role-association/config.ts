import { anyCase, arnOf, byFilter, kind, ref, templatedIdentifier } from "@hawser/binding";
import type { InstanceRoleAssociationTypes } from "../../../generated/instance-role-association.types.ts";
import { ROLE_STATES, roleHooks } from "../../role-associations.ts";

export default kind<InstanceRoleAssociationTypes>("InstanceRoleAssociation", {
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
  references: {
    dbInstanceIdentifier: ref("Instance", { from: "spec.forProvider.identifier" }),
    roleArn: arnOf("iam/Role"),
  },
  createOnly: ["featureName"],
  fields: { dbInstanceIdentifier: { same: anyCase } },
  hooks: roleHooks,
});
