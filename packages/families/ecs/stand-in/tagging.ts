import type { TagResourceRequest, UntagResourceRequest } from "@aws-sdk/client-ecs";
import {
  arnIn,
  AwsError,
  type Checked,
  isVisible,
  leaveToMoto,
  type Mend,
  type Tags,
  withoutTags,
} from "@hawser/stand-in";
import { type EcsState, invalidParameter, tagList, withTagList } from "./state.ts";

function findTagged(ecs: EcsState, arn: string, purpose: "read" | "write"): { tags: Tags } | undefined {
  const prefix = arnIn(ecs.scope, "ecs", "");
  if (!arn.startsWith(prefix)) throw invalidParameter(`${arn} is not an ECS resource in this account and region.`);
  if (!/^(capacity-provider|cluster|service|task-definition)\//.test(arn.slice(prefix.length))) return undefined;
  const { clusters, services, revisions, providers } = ecs.live();
  const found = [...clusters, ...services, ...revisions, ...providers].find((each) => each.arn === arn);
  if (found !== undefined && (purpose === "write" || isVisible(found))) return found;
  throw new AwsError("ResourceNotFoundException", `${arn} is missing or inactive.`);
}

export const tagMends: Record<string, Mend<EcsState>> = {
  ListTagsForResource: (ecs, input: { resourceArn: string }) => {
    const resource = findTagged(ecs, input.resourceArn, "read");
    return resource === undefined ? leaveToMoto : { tags: tagList(resource.tags) };
  },
  TagResource: (ecs, input: Checked<TagResourceRequest, "resourceArn">) => {
    const resource = findTagged(ecs, input.resourceArn, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withTagList(resource.tags, input.tags);
    return {};
  },
  UntagResource: (ecs, input: Checked<UntagResourceRequest, "resourceArn" | "tagKeys">) => {
    const resource = findTagged(ecs, input.resourceArn, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withoutTags(resource.tags, input.tagKeys);
    return {};
  },
};
