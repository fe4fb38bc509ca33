import type { CreateVpcLinkRequest, VpcLink } from "@aws-sdk/client-apigatewayv2";
import { pick } from "@hawser/stand-in";
import type { Kind } from "./kind.ts";
import { badRequest, checkName, isSettling, membersOf } from "./state.ts";

export type VpcLinkMembers = CreateVpcLinkRequest & Partial<VpcLink>;

export const vpcLinks: Kind<VpcLinkMembers> = {
  name: "VpcLink",
  idMember: "VpcLinkId",
  siblings: (gateway) => gateway.vpcLinks,
  plan: (gateway, merged) => {
    if (gateway.vpcLinks.get(merged.VpcLinkId ?? "")?.leaving) throw badRequest("The VPC link is being deleted.");
    checkName(merged.Name);
    if (!merged.SubnetIds?.length) throw badRequest("A VPC link needs a subnet.");
    return { SecurityGroupIds: [], ...merged };
  },
  create: async ({ moto }, planned) =>
    pick(await moto.createVpcLink({ Tags: {}, ...planned }), ["VpcLinkId", "VpcLinkVersion", "CreatedDate"]),
  update: ({ moto }, { VpcLinkId, Name }) => moto.updateVpcLink({ VpcLinkId, Name }),
  written: (gateway, entry) => {
    entry.settling ??= gateway.wait("vpcLinkPending");
  },
  remove: async (gateway, entry) => {
    const integrations = [...gateway.apis.values()].flatMap((api) => membersOf(api.integrations));
    if (integrations.some(({ ConnectionId }) => ConnectionId === entry.id)) {
      throw badRequest("An integration still uses this VPC link.");
    }
    await gateway.moto.deleteVpcLink({ VpcLinkId: entry.id });
  },
  lingers: "vpcLinkDeleting",
  view: (entry) => {
    const status = isSettling(entry) ? "PENDING" : "AVAILABLE";
    const VpcLinkStatus = entry.leaving === undefined ? status : "DELETING";
    return { ...entry.members, VpcLinkStatus, VpcLinkStatusMessage: `The link is ${VpcLinkStatus.toLowerCase()}.` };
  },
};
