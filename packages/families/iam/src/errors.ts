/** IAM's errors that are no failure. */
import { undefinedOn } from "@hawser/aws";
import type { PassingRefusal } from "@hawser/binding";

export const NO_SUCH_ENTITY = "NoSuchEntityException";

/** For a call that removes or looks at something that a lagging read may have shown. */
export const unlessGone = <T>(work: Promise<T>): Promise<T | undefined> => undefinedOn(NO_SUCH_ENTITY, work);

export const newEntity: PassingRefusal = { code: NO_SUCH_ENTITY, for: "what it refers to to appear in IAM" };

export const otherChange: PassingRefusal = { code: "ConcurrentModificationException", for: "another change to end" };

export const stillInUse: PassingRefusal = { code: "DeleteConflictException", for: "IAM to find it unused" };
