import type { Tag } from "@aws-sdk/client-elastic-load-balancing-v2";
import { type Tags, withoutTags, withTags } from "@hawser/stand-in";
import { type ElbMends, invalid, type Kept, type State } from "./state.ts";

export function tagged(added: Tag[] | undefined, current: Tags = {}): Tags {
  if (added?.length === 0) throw invalid("Tags cannot be an empty list.");
  const tags = Object.fromEntries((added ?? []).map(({ Key = "", Value = "" }) => [Key, Value]));
  return withTags(current, tags, "ValidationError");
}

function ownerOf(state: State, arn: string): Kept<unknown> {
  if (arn.includes(":loadbalancer/")) return state.loadBalancers.need(arn);
  if (arn.includes(":targetgroup/")) return state.targetGroups.need(arn);
  if (arn.includes(":listener/")) return state.listeners.need(arn);
  if (arn.includes(":truststore/")) return state.trustStores.need(arn);
  const isDefaultRule = state.listeners.all.some(({ defaultRuleArn }) => defaultRuleArn === arn);
  return isDefaultRule ? { shown: {}, tags: {} } : state.rules.need(arn);
}

export const tagMends: ElbMends = {
  AddTags({ ResourceArns = [], Tags }, { state }) {
    for (const owner of ResourceArns.map((arn) => ownerOf(state, arn))) owner.tags = tagged(Tags, owner.tags);
    return {};
  },
  RemoveTags({ ResourceArns = [], TagKeys = [] }, { state }) {
    for (const owner of ResourceArns.map((arn) => ownerOf(state, arn))) owner.tags = withoutTags(owner.tags, TagKeys);
    return {};
  },
  DescribeTags({ ResourceArns = [] }, { state }) {
    if (ResourceArns.length > 20) throw invalid("At most 20 resources can be described at once.");
    return {
      TagDescriptions: ResourceArns.map((ResourceArn) => ({
        ResourceArn,
        Tags: Object.entries(ownerOf(state, ResourceArn).tags).map(([Key, Value]) => ({ Key, Value })),
      })),
    };
  },
};
