import type { TagResourceRequest, UntagResourceRequest } from "@aws-sdk/client-apigatewayv2";
import { type Checked, type Mend, partitionOf, type Tags, withoutTags, withTags } from "@hawser/stand-in";
import { badRequest, find, type GatewayState, type Purpose } from "./state.ts";

function findTagged(gateway: GatewayState, arn: string, purpose: Purpose): { Tags?: Tags } {
  const { region } = gateway.scope;
  const prefix = `arn:${partitionOf(region)}:apigateway:${region}::/`;
  const path = arn.startsWith(prefix) ? arn.slice(prefix.length) : "";
  const [, type, id = "", stage] = /^(apis|domainnames|vpclinks)\/([^/]+)(?:\/stages\/([^/]+))?$/.exec(path) ?? [];
  if (type === "apis") {
    const api = gateway.api(id, purpose);
    return stage === undefined ? api.members : find(api.stages, "Stage", stage, purpose).members;
  }
  if (type === undefined || stage !== undefined) throw badRequest(`${arn} is nothing in this region that takes tags.`);
  return type === "vpclinks"
    ? find(gateway.vpcLinks, "VpcLink", id, purpose).members
    : find(gateway.domainNames, "DomainName", id, purpose).members;
}

export const tagMends: Record<string, Mend<GatewayState>> = {
  GetTags: (gateway, input: { ResourceArn: string }) => ({ Tags: findTagged(gateway, input.ResourceArn, "read").Tags }),
  TagResource: (gateway, input: Checked<TagResourceRequest, "ResourceArn">) => {
    const resource = findTagged(gateway, input.ResourceArn, "write");
    resource.Tags = withTags(resource.Tags ?? {}, input.Tags, "BadRequestException");
    return {};
  },
  UntagResource: (gateway, input: Checked<UntagResourceRequest, "ResourceArn" | "TagKeys">) => {
    const resource = findTagged(gateway, input.ResourceArn, "write");
    resource.Tags = withoutTags(resource.Tags ?? {}, input.TagKeys);
    return {};
  },
};
