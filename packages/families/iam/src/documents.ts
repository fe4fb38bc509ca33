/** Policy documents, as IAM takes them and gives them back. */
import { samePolicy } from "@hawser/binding";
import { isFields } from "@hawser/runtime";

/**
 * IAM's parser refuses a document that begins with white space, and some whose `Version` is not first. Text that is no
 * JSON object is sent as it is, for IAM to say what is wrong.
 */
export function compactPolicy(text: string): string {
  try {
    // trim also removes a byte order mark.
    const policy: unknown = JSON.parse(text.trim());
    return isFields(policy) ? JSON.stringify({ Version: policy.Version, ...policy }) : text;
  } catch {
    return text;
  }
}

/** What every field that holds a document says of itself. */
export const policyDocument = {
  as: "urlEncoded",
  encode: compactPolicy,
  same: samePolicy,
  neededForReady: true,
} as const;
