import { byHook, createOnly, defineKind, templatedIdentifier } from "@hawser/binding";
import { isListedByZone } from "../../associations.ts";
import family from "../../family.ts";
import { inZone } from "../../ids.ts";
import { vpcOf, zoneAndVpc } from "../../vpcs.ts";
import { readAssociation, type Types } from "./read.ts";

export default defineKind<Types>(family, "ZoneAssociation", {
  externalName: { ...templatedIdentifier(zoneAndVpc), described: "`<zoneId>:<vpcId>:<vpcRegion>`" },
  create: "AssociateVPCWithHostedZone",
  // The account of the VPC may not read the zone.
  read: "ListHostedZonesByVPC",
  pickFrom: "HostedZoneSummaries",
  delete: "DisassociateVPCFromHostedZone",
  oneWritePer: "HostedZoneId",
  notFound: ["NoSuchHostedZone", "VPCAssociationNotFound"],
  waitsOn: [
    { code: "NotAuthorizedException", for: "the zone's account to authorise the association" },
    { code: "LastVPCAssociation", for: "the zone to have another VPC, or to be deleted" },
  ],
  timeouts: { create: 30, delete: 30 },
  fields: {
    zoneId: { ...inZone, read: "HostedZoneId" },
    vpcRegion: { create: byHook, read: ({ resource }) => resource.VPC?.VPCRegion, update: createOnly },
    owningAccount: { read: "Owner.OwningAccount" },
  },
  hooks: {
    read: readAssociation,
    externalName: ({ place, resource }) => `${zoneAndVpc.render(place)}:${resource.VPC?.VPCRegion ?? ""}`,
    async create({ request, spec, partition }, standard) {
      const VPC = (request.VPC = vpcOf(spec, partition));
      return { ...(await standard()), VPC };
    },
    beforeDelete: async ({ peers, place, resource: { VPC } }) =>
      (await isListedByZone(peers, place)) ? "keep" : { VPC },
  },
});
