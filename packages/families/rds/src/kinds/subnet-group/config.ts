import { byListing, defineKind, nameAsIdentifier, ref } from "@hawser/binding";
import type { SubnetGroupTypes } from "../../../generated/subnet-group.types.ts";
import family from "../../family.ts";

export default defineKind<SubnetGroupTypes>(family, "SubnetGroup", {
  terraform: "aws_db_subnet_group",
  externalName: nameAsIdentifier("DBSubnetGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBSubnetGroup",
  read: "DescribeDBSubnetGroups",
  bulk: byListing(),
  update: "ModifyDBSubnetGroup",
  delete: "DeleteDBSubnetGroup",
  notFound: ["DBSubnetGroupNotFoundFault"],
  omit: ["name", "namePrefix"],
  fields: {
    arn: { read: "DBSubnetGroupArn" },
    description: { sdk: "DBSubnetGroupDescription", default: "Managed by Terraform" },
    subnetIds: { ref: ref("ec2/Subnet", { named: "subnetId" }), read: "Subnets.*.SubnetIdentifier" },
  },
});
