import { AwsError } from "./errors.ts";
import { omit } from "./members.ts";

export type Tags = Record<string, string>;

/** A resource's tags after adding some, within the limits that all services share. */
export function withTags(current: Tags, added: Tags | undefined, errorCode: string): Tags {
  for (const [key, value] of Object.entries(added ?? {})) {
    if (/^aws:/i.test(key)) throw new AwsError(errorCode, `The tag key ${key} is reserved.`);
    if (key === "" || key.length > 128 || value.length > 256) {
      throw new AwsError(errorCode, `The tag "${key}" needs a key of 1 to 128 characters and a value of up to 256.`);
    }
  }
  const tags = { ...current, ...added };
  if (Object.keys(tags).length > 50) throw new AwsError(errorCode, "A resource can have at most 50 tags.");
  return tags;
}

export function withoutTags(current: Tags, keys: string[]): Tags {
  return omit(current, keys);
}
