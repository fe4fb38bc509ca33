import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { VPCLinkTypes } from "../../../generated/vpc-link.types.ts";
import { arn, connectedTo, whyFailed } from "./hooks.ts";

export default kind<VPCLinkTypes>("VPCLink", {
  terraform: "aws_apigatewayv2_vpc_link",
  externalName: identifierFromProvider("VpcLinkId"),
  token: "tag",
  create: "CreateVpcLink",
  read: "GetVpcLink",
  list: "GetVpcLinks",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateVpcLink",
  delete: "DeleteVpcLink",
  uses: ["GetApis", "GetIntegrations"],
  notFound: ["NotFoundException"],
  states: {
    member: "VpcLinkStatus",
    creating: ["PENDING"],
    // An idle link turns INACTIVE, and comes back by itself with the next request.
    ready: ["AVAILABLE", "INACTIVE"],
    failed: ["FAILED"],
    deleting: ["DELETING"],
  },
  timeouts: { create: 10, delete: 10 },
  createdAt: "CreatedDate",
  references: {
    securityGroupIds: ref("ec2/SecurityGroup", { named: "securityGroupId" }),
    subnetIds: ref("ec2/Subnet", { named: "subnetId" }),
  },
  createOnly: ["securityGroupIds", "subnetIds"],
  fields: { arn: { read: arn } },
  hooks: { notices: whyFailed, userOf: connectedTo },
});
