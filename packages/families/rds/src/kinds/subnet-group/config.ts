import { byListing, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { SubnetGroupTypes } from "../../../generated/subnet-group.types.ts";
import family from "../../family.ts";

export default defineKind<SubnetGroupTypes>(family, "SubnetGroup", {
  externalName: nameAsIdentifier("DBSubnetGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBSubnetGroup",
  read: "DescribeDBSubnetGroups",
  bulk: byListing(),
  update: "ModifyDBSubnetGroup",
  delete: "DeleteDBSubnetGroup",
  notFound: ["DBSubnetGroupNotFoundFault"],
  fields: {
    arn: { read: "DBSubnetGroupArn" },
    description: { sdk: "DBSubnetGroupDescription", default: "Managed by Terraform" },
    subnetIds: { read: "Subnets.*.SubnetIdentifier" },
  },
});
