import type { Tag } from "@aws-sdk/client-rds";
import { type Tags, withTags } from "@hawser/stand-in";

export function tagList(tags: Tags): Tag[] {
  return Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
}

export function withTagList(current: Tags, list: Tag[] = []): Tags {
  const added = Object.fromEntries(list.map(({ Key = "", Value = "" }) => [Key, Value]));
  return withTags(current, added, "InvalidParameterValue");
}
