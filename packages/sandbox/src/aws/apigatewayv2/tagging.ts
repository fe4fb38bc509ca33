import type { TagResourceRequest, UntagResourceRequest } from "@aws-sdk/client-apigatewayv2";
import { partitionOf } from "../arn.ts";
import type { Checked } from "../members.ts";
import { leaveToMoto, type Mend } from "../service.ts";
import { withoutTags, withTags } from "../tags.ts";
import { type ApiEntry, badRequest, type GatewayState } from "./state.ts";

function findApi(gateway: GatewayState, arn: string, purpose: "read" | "write"): ApiEntry | undefined {
  const { region } = gateway.scope;
  const prefix = `arn:${partitionOf(region)}:apigateway:${region}::/`;
  if (!arn.startsWith(prefix)) throw badRequest(`${arn} is not an API Gateway resource in this region.`);
  const id = /^apis\/([^/]+)$/.exec(arn.slice(prefix.length))?.[1];
  return id === undefined ? undefined : gateway.api(id, purpose);
}

export const tagMends: Record<string, Mend<GatewayState>> = {
  GetTags: (gateway, input: { ResourceArn: string }) => {
    const api = findApi(gateway, input.ResourceArn, "read");
    return api === undefined ? leaveToMoto : { Tags: api.tags };
  },
  TagResource: (gateway, input: Checked<TagResourceRequest, "ResourceArn">) => {
    const api = findApi(gateway, input.ResourceArn, "write");
    if (api === undefined) return leaveToMoto;
    api.tags = withTags(api.tags, input.Tags, "BadRequestException");
    return {};
  },
  UntagResource: (gateway, input: Checked<UntagResourceRequest, "ResourceArn" | "TagKeys">) => {
    const api = findApi(gateway, input.ResourceArn, "write");
    if (api === undefined) return leaveToMoto;
    api.tags = withoutTags(api.tags, input.TagKeys);
    return {};
  },
};
