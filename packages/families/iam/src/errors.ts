/** IAM's errors that are no failure. */
import { AwsError } from "@hawser/aws";
import type { PassingRefusal } from "@hawser/binding";

export const NO_SUCH_ENTITY = "NoSuchEntityException";

/** For a call that removes or looks at something that a lagging read may have shown. */
export async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof AwsError && error.code === NO_SUCH_ENTITY) return undefined;
    throw error;
  }
}

export const newEntity: PassingRefusal = { code: NO_SUCH_ENTITY, for: "what it refers to to appear in IAM" };

export const otherChange: PassingRefusal = { code: "ConcurrentModificationException", for: "another change to end" };

export const stillInUse: PassingRefusal = { code: "DeleteConflictException", for: "IAM to find it unused" };
