import { afterCreate, createOnly, defineKind, identifierFromProvider, via } from "@hawser/binding";
import family from "../../family.ts";
import { arnAs, bareId, sameId, spelledBare } from "../../ids.ts";
import { plainName, sameName } from "../../names.ts";
import { foundByReference, spentReference } from "../../references.ts";
import { emptyZone, lostRecords, notEmpty } from "./deletion.ts";
import { readZone, recoveryIsOn, recoveryState, type Types } from "./read.ts";
import { createWithFirstVpc, refuseVpcWithoutId, vpc } from "./vpcs.ts";

export default defineKind<Types>(family, "Zone", {
  externalName: identifierFromProvider("Id", { spelt: spelledBare, sentAs: ["HostedZoneId"] }),
  ...foundByReference,
  holdsData: true,
  // Another zone would have no records, and name servers that nobody has delegated to.
  protectedWhen: ({ forceDestroy }) => forceDestroy !== true,
  create: "CreateHostedZone",
  read: "GetHostedZone",
  list: "ListHostedZones",
  update: "UpdateHostedZoneComment",
  delete: "DeleteHostedZone",
  uses: [
    ...(["AssociateVPCWithHostedZone", "DisassociateVPCFromHostedZone"] as const),
    ...(["ListResourceRecordSets", "ChangeResourceRecordSets", "GetDNSSEC", "DisableHostedZoneDNSSEC"] as const),
  ],
  tagCalls: { with: { ResourceType: "hostedzone" } },
  waitsOn: [spentReference("HostedZoneAlreadyExists"), notEmpty],
  timeouts: { create: 30, update: 30, delete: 30 },
  fields: {
    arn: { read: arnAs("hostedzone") },
    zoneId: { read: "Id", decode: bareId },
    name: { update: createOnly, same: sameName, decode: plainName },
    comment: {
      create: "HostedZoneConfig.Comment",
      read: "Config.Comment",
      default: "Managed by Terraform",
      zero: "value",
    },
    delegationSetId: { read: "DelegationSet.Id", decode: bareId, same: sameId, update: createOnly },
    nameServers: { read: ({ resource }) => resource.nameServers?.toSorted() },
    primaryNameServer: { read: ({ resource }) => resource.nameServers?.[0] },
    enableAcceleratedRecovery: { create: afterCreate, read: recoveryIsOn, update: via("UpdateHostedZoneFeatures") },
    vpc,
    tags: { create: afterCreate },
    forceDestroy: { steers: "Deleting the object deletes the zone's records too, and turns DNSSEC signing off." },
  },
  hooks: {
    read: readZone,
    state: recoveryState,
    beforeCreate: refuseVpcWithoutId,
    create: createWithFirstVpc,
    beforeDelete: emptyZone,
    deleteEffects: lostRecords,
  },
});
