import type { AddTagsToResourceMessage, RemoveTagsFromResourceMessage } from "@aws-sdk/client-rds";
import { arnIn } from "../arn.ts";
import type { Checked } from "../members.ts";
import { leaveToMoto, type Mend } from "../service.ts";
import { type Tags, withoutTags } from "../tags.ts";
import { invalidValue } from "./errors.ts";
import { findSnapshot } from "./snapshots.ts";
import type { RdsState } from "./state.ts";
import { findSubnetGroup } from "./subnet-groups.ts";
import { tagList, withTagList } from "./tag-list.ts";

function findTagged(rds: RdsState, arn: string, purpose: "read" | "write"): { tags: Tags } | undefined {
  const prefix = arnIn(rds.scope, "rds", "");
  if (!arn.startsWith(prefix)) throw invalidValue(`${arn} is not an RDS resource in this account and region.`);
  const [type, name = ""] = arn.slice(prefix.length).split(":");
  if (type === "db") return rds.instance(name, purpose);
  if (type === "subgrp") return findSubnetGroup(rds, name, purpose);
  return type === "snapshot" ? findSnapshot(rds, name, purpose) : undefined;
}

export const tagMends: Record<string, Mend<RdsState>> = {
  ListTagsForResource: (rds, input: { ResourceName: string }) => {
    const resource = findTagged(rds, input.ResourceName, "read");
    return resource === undefined ? leaveToMoto : { TagList: tagList(resource.tags) };
  },
  AddTagsToResource: (rds, input: Checked<AddTagsToResourceMessage, "ResourceName">) => {
    const resource = findTagged(rds, input.ResourceName, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withTagList(resource.tags, input.Tags);
    return {};
  },
  RemoveTagsFromResource: (rds, input: Checked<RemoveTagsFromResourceMessage, "ResourceName" | "TagKeys">) => {
    const resource = findTagged(rds, input.ResourceName, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withoutTags(resource.tags, input.TagKeys);
    return {};
  },
};
