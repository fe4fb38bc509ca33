import { createOnly, defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { VPCLinkTypes } from "../../../generated/vpc-link.types.ts";
import family from "../../family.ts";
import { arn, connectedTo, whyFailed } from "./hooks.ts";

export default defineKind<VPCLinkTypes>(family, "VPCLink", {
  terraform: "aws_apigatewayv2_vpc_link",
  externalName: identifierFromProvider("VpcLinkId"),
  token: "tag",
  create: "CreateVpcLink",
  read: "GetVpcLink",
  list: "GetVpcLinks",
  update: "UpdateVpcLink",
  delete: "DeleteVpcLink",
  uses: ["GetApis", "GetIntegrations"],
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
  oneWritePer: undefined,
  fields: {
    securityGroupIds: { ref: ref("ec2/SecurityGroup", { named: "securityGroupId" }), update: createOnly },
    subnetIds: { ref: ref("ec2/Subnet", { named: "subnetId" }), update: createOnly },
    arn: { read: arn },
  },
  hooks: { notices: whyFailed, userOf: connectedTo },
});
