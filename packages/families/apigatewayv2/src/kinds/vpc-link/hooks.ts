import type { ResourceContext, Sides } from "@hawser/binding";
import type { VPCLinkTypes } from "../../../generated/vpc-link.types.ts";
import { gatewayArn } from "../../arns.ts";

type Context = ResourceContext<VPCLinkTypes>;

export const arn = (context: Context): string => gatewayArn(context, "vpclinks", context.resource.VpcLinkId);

export function whyFailed({ resource }: Sides<VPCLinkTypes>): string[] {
  const { VpcLinkStatus: status, VpcLinkStatusMessage: message } = resource;
  return status === "FAILED" && message ? [`the link failed: ${message}`] : [];
}

/** A link does not know its users, so every API is asked. */
export async function connectedTo({ list, resource }: Context): Promise<string | undefined> {
  for (const { ApiId = "" } of await list("GetApis", "Items", {})) {
    const integrations = await list("GetIntegrations", "Items", { ApiId });
    if (integrations.some(({ ConnectionId }) => ConnectionId === resource.VpcLinkId)) {
      return `an integration of the API ${ApiId}`;
    }
  }
  return undefined;
}
