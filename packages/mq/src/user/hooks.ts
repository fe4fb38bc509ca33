import { isDeepStrictEqual } from "node:util";
import type { Context } from "@hawser/binding";
import { asList } from "@hawser/runtime";
import type { UserTypes as Types } from "../../generated/user.types.ts";

type User = Types["resource"];

/** A deleted user stays readable until the broker's next reboot, which may be a week away. */
export async function unlessDeleted(
  _context: Context<Types>,
  _username: string,
  standard: () => Promise<User | undefined>,
): Promise<User | undefined> {
  const user = await standard();
  return user?.Pending?.PendingChange === "DELETE" ? undefined : user;
}

/** Upstream's API has a list where AWS keeps a set. */
export const sameGroups = (want: unknown, have: unknown): boolean =>
  isDeepStrictEqual(new Set(asList(want)), new Set(asList(have)));
