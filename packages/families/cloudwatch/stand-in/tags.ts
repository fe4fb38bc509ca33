/** moto tags only metric alarms, takes tags from every put, and gives a deleted alarm's to its next namesake. */
import type * as sdk from "@aws-sdk/client-cloudwatch";
import { AwsError, omit, type Tags, withTags } from "@hawser/stand-in";
import type { CloudWatchContext, CloudWatchMends } from "./state.ts";

const asMap = (tags: sdk.Tag[] = []): Tags => Object.fromEntries(tags.map(({ Key = "", Value = "" }) => [Key, Value]));

export function tagIfNew({ state }: CloudWatchContext, arn: string, tags: sdk.Tag[] | undefined): void {
  if (!state.tags.has(arn)) state.tags.set(arn, asMap(tags));
}

function tagsOf({ state }: CloudWatchContext, arn: string | undefined): Tags {
  const tags = state.tags.get(arn);
  if (!tags) throw new AwsError("ResourceNotFoundException", "No resource has this ARN.");
  return tags;
}

export const tagMends: CloudWatchMends = {
  ListTagsForResource: ({ ResourceARN }, { state }) => ({
    Tags: Object.entries(state.tags.get(ResourceARN) ?? {}).map(([Key, Value]) => ({ Key, Value })),
  }),
  TagResource({ ResourceARN, Tags: added }, context) {
    context.state.tags.set(
      ResourceARN,
      withTags(tagsOf(context, ResourceARN), asMap(added), "InvalidParameterValueException"),
    );
    return {};
  },
  UntagResource({ ResourceARN, TagKeys = [] }, context) {
    context.state.tags.set(ResourceARN, omit(tagsOf(context, ResourceARN), TagKeys));
    return {};
  },
};
