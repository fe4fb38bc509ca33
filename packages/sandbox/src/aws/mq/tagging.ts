import type { CreateTagsRequest, DeleteTagsRequest } from "@aws-sdk/client-mq";
import type { Checked } from "../members.ts";
import { leaveToMoto, type Mend } from "../service.ts";
import { withoutTags, withTags } from "../tags.ts";
import type { MqState } from "./state.ts";

const isConfiguration = (arn: string): boolean => arn.split(":")[5] === "configuration";

export const tagMends: Record<string, Mend<MqState>> = {
  ListTags: (mq, { ResourceArn }: { ResourceArn: string }) =>
    isConfiguration(ResourceArn) ? leaveToMoto : { Tags: mq.broker(ResourceArn, "read").tags },
  CreateTags: (mq, input: Checked<CreateTagsRequest, "ResourceArn">) => {
    if (isConfiguration(input.ResourceArn)) return leaveToMoto;
    const broker = mq.broker(input.ResourceArn);
    broker.tags = withTags(broker.tags, input.Tags, "BadRequestException");
    return {};
  },
  DeleteTags: (mq, input: Checked<DeleteTagsRequest, "ResourceArn" | "TagKeys">) => {
    if (isConfiguration(input.ResourceArn)) return leaveToMoto;
    const broker = mq.broker(input.ResourceArn);
    broker.tags = withoutTags(broker.tags, input.TagKeys);
    return {};
  },
};
