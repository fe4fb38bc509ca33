/** Any VPC id is taken, as the account's own. An authorisation is kept, and no association needs one. */
import type { Route53, VPC } from "@aws-sdk/client-route-53";
import { AwsError, type Context } from "@hawser/stand-in";
import { accepted, type Route53Inventory, type Route53Mends, type State } from "./state.ts";

const isVpc =
  (wanted: VPC | undefined) =>
  (vpc: VPC): boolean =>
    vpc.VPCId === wanted?.VPCId && vpc.VPCRegion === wanted?.VPCRegion;

const vpcsOf = async ({ moto, state }: Context<Route53, State>, Id: string | undefined): Promise<VPC[]> =>
  state.zones.need(Id).isPrivate ? ((await moto.getHostedZone({ Id })).VPCs ?? []) : [];

export const vpcInventory: Route53Inventory = {
  ZoneAssociation: {
    of: "Zone",
    operations: /[aA]ssociateVPC|ByVPC$/,
    list: async (context, { id }) => (await vpcsOf(context, id)).map(({ VPCId = "" }) => ({ id: `${id}:${VPCId}` })),
  },
  VPCAssociationAuthorization: {
    of: "Zone",
    operations: /Authorizations?$/,
    list: ({ state }, { id }) =>
      state.zones.need(id).authorized.map(({ VPCId = "" }) => ({ id: `${id}:${VPCId}`, name: VPCId })),
  },
};

export const vpcMends: Route53Mends = {
  // moto associates a VPC twice.
  async AssociateVPCWithHostedZone(input, context) {
    if ((await vpcsOf(context, input.HostedZoneId)).some(isVpc(input.VPC)))
      throw new AwsError("ConflictingDomainExists", "The VPC is already associated with a zone of that name.");
    await context.moto.associateVPCWithHostedZone(input);
    return accepted();
  },
  // moto lets a VPC go that it never had.
  async DisassociateVPCFromHostedZone(input, context) {
    if (!(await vpcsOf(context, input.HostedZoneId)).some(isVpc(input.VPC)))
      throw new AwsError("VPCAssociationNotFound", "The VPC is not associated with the zone.");
    await context.moto.disassociateVPCFromHostedZone(input);
    return accepted();
  },
  // moto ignores the region.
  async ListHostedZonesByVPC(input, context) {
    const page = await context.moto.listHostedZonesByVPC(input);
    const HostedZoneSummaries = [];
    for (const zone of page.HostedZoneSummaries ?? [])
      if ((await vpcsOf(context, zone.HostedZoneId)).some(isVpc(input))) HostedZoneSummaries.push(zone);
    return { HostedZoneSummaries, MaxItems: 100 };
  },
  // moto has no authorisations.
  CreateVPCAssociationAuthorization({ HostedZoneId, VPC = {} }, { state }) {
    const zone = state.zones.need(HostedZoneId);
    if (!zone.authorized.some(isVpc(VPC))) zone.authorized.push(VPC);
    return { HostedZoneId: zone.id, VPC };
  },
  ListVPCAssociationAuthorizations: ({ HostedZoneId }, { state }) => ({
    HostedZoneId,
    VPCs: state.zones.need(HostedZoneId).authorized,
  }),
  DeleteVPCAssociationAuthorization({ HostedZoneId, VPC }, { state }) {
    const { authorized } = state.zones.need(HostedZoneId);
    const at = authorized.findIndex(isVpc(VPC));
    if (at < 0) throw new AwsError("VPCAssociationAuthorizationNotFound", "The VPC is not authorised.");
    authorized.splice(at, 1);
    return {};
  },
};
