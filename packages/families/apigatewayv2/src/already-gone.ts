import { undefinedOn } from "@hawser/aws";

/** For removing part of a resource: a part that AWS no longer has must not hold back the rest of the update. */
export async function unlessAlreadyGone(removal: Promise<unknown>): Promise<void> {
  await undefinedOn("NotFoundException", removal);
}
