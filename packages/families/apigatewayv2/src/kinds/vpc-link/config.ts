import { createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { VPCLinkTypes } from "../../../generated/vpc-link.types.ts";
import family from "../../family.ts";
import { arn, connectedTo, whyFailed } from "./hooks.ts";

export default defineKind<VPCLinkTypes>(family, "VPCLink", {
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
    securityGroupIds: { update: createOnly },
    subnetIds: { update: createOnly },
    arn: { read: arn },
  },
  hooks: { notices: whyFailed, userOf: connectedTo },
});
