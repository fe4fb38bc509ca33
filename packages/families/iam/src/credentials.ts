/** What a user's credentials have in common. */
import { afterCreate, type PassingRefusal } from "@hawser/binding";

/** A credential is made active, so one that should not be is not Ready until it has been turned off. */
export const credentialStatus = { create: afterCreate, default: "Active", neededForReady: true } as const;

export const passwordSettling: PassingRefusal = {
  code: "EntityTemporarilyUnmodifiableException",
  for: "the user's new password to take effect",
};
