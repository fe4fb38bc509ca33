import { byHook, createOnly, defineKind, templatedIdentifier } from "@hawser/binding";
import type { VPCAssociationAuthorizationTypes } from "../../../generated/vpc-association-authorization.types.ts";
import family from "../../family.ts";
import { inZone } from "../../ids.ts";
import { vpcOf, zoneAndVpc } from "../../vpcs.ts";
import { otherChange } from "../../waits.ts";

export default defineKind<VPCAssociationAuthorizationTypes>(family, "VPCAssociationAuthorization", {
  externalName: templatedIdentifier(zoneAndVpc),
  create: "CreateVPCAssociationAuthorization",
  read: "ListVPCAssociationAuthorizations",
  pickFrom: "VPCs",
  delete: "DeleteVPCAssociationAuthorization",
  oneWritePer: "HostedZoneId",
  notFound: ["NoSuchHostedZone", "VPCAssociationAuthorizationNotFound"],
  waitsOn: [otherChange],
  fields: {
    zoneId: inZone,
    vpcId: { read: "VPCId" },
    vpcRegion: { create: byHook, update: createOnly },
  },
  hooks: {
    create({ request, spec, partition }, standard) {
      request.VPC = vpcOf(spec, partition);
      return standard();
    },
    beforeDelete: ({ resource }) => ({ VPC: resource }),
  },
});
