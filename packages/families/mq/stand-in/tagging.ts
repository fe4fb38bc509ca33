import type { CreateTagsRequest, DeleteTagsRequest } from "@aws-sdk/client-mq";
import { type Checked, type Mend, type Tags, withoutTags, withTags } from "@hawser/stand-in";
import type { MqState } from "./state.ts";

function findTagged(mq: MqState, arn: string, purpose: "read" | "write"): { tags: Tags } {
  return arn.split(":")[5] === "configuration" ? mq.configuration(arn, purpose) : mq.broker(arn, purpose);
}

export const tagMends: Record<string, Mend<MqState>> = {
  ListTags: (mq, { ResourceArn }: { ResourceArn: string }) => ({ Tags: findTagged(mq, ResourceArn, "read").tags }),
  CreateTags: (mq, input: Checked<CreateTagsRequest, "ResourceArn">) => {
    const resource = findTagged(mq, input.ResourceArn, "write");
    resource.tags = withTags(resource.tags, input.Tags, "BadRequestException");
    return {};
  },
  DeleteTags: (mq, input: Checked<DeleteTagsRequest, "ResourceArn" | "TagKeys">) => {
    const resource = findTagged(mq, input.ResourceArn, "write");
    resource.tags = withoutTags(resource.tags, input.TagKeys);
    return {};
  },
};
