import { AwsError } from "@hawser/stand-in";
import type { LogsContext, LogsMends } from "./state.ts";

export const tagsOf = async (
  { moto }: LogsContext,
  resourceArn: string | undefined,
): Promise<Record<string, string> | undefined> => (await moto.listTagsForResource({ resourceArn })).tags;

/** moto gives a deleted resource's tags to its next namesake. */
export async function forgetTags(context: LogsContext, resource: string): Promise<void> {
  const resourceArn = context.arn(resource);
  const tagKeys = Object.keys((await tagsOf(context, resourceArn)) ?? {});
  if (tagKeys.length > 0) await context.moto.untagResource({ resourceArn, tagKeys });
}

function checked<Input extends { resourceArn: string | undefined }>(input: Input): Input {
  if (input.resourceArn?.endsWith("*")) throw new AwsError("ValidationException", "Invalid resourceArn");
  return input;
}

// moto takes a group's ARN with its `:*`, as if it were another resource.
export const tagMends: LogsMends = {
  ListTagsForResource: (input, { moto }) => moto.listTagsForResource(checked(input)),
  TagResource: (input, { moto }) => moto.tagResource(checked(input)),
  UntagResource: (input, { moto }) => moto.untagResource(checked(input)),
};
