import { byListing, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { SubnetGroupTypes } from "../../../generated/subnet-group.types.ts";

export default kind<SubnetGroupTypes>("SubnetGroup", {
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
  references: { subnetIds: ref("ec2/Subnet", { named: "subnetId" }) },
  fields: {
    arn: { read: "DBSubnetGroupArn" },
    description: { sdk: "DBSubnetGroupDescription", default: "Managed by Terraform" },
    subnetIds: { read: "Subnets.*.SubnetIdentifier" },
  },
});
