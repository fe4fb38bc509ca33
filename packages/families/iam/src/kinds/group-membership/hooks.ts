import type { Context, ResourceContext, Sides } from "@hawser/binding";
import type { GroupMembershipTypes as Types } from "../../../generated/group-membership.types.ts";
import { BY_GROUP, includesName, itemsToRemove, ownedAmong, ownedIn, type Shared } from "../../memberships.ts";
import { unlessGone } from "../../errors.ts";

export async function readUsers(context: Context<Types>): Promise<(Types["resource"] & Shared) | undefined> {
  const Users = await unlessGone(context.list("GetGroup", "Users", { GroupName: context.place.group }));
  const names = (Users ?? []).map(({ UserName = "" }) => UserName);
  return Users && { Group: undefined, Users, Owned: await ownedAmong(context, BY_GROUP, names) };
}

export async function removeUsers(context: ResourceContext<Types>): Promise<void> {
  for (const UserName of itemsToRemove(context, BY_GROUP, context.spec.users))
    await unlessGone(context.call("RemoveUserFromGroup", { GroupName: context.place.group, UserName }));
}

/** Upstream would take these out of the group, and somebody may be counting on that. */
export function unlistedUsers({ spec, have, resource }: Sides<Types>): string[] {
  const accounted = [...(spec.users ?? []), ...ownedIn(resource)];
  const others = (have.users ?? []).filter((user) => !includesName(accounted, user));
  if (spec.users === undefined || others.length === 0) return [];
  return [
    `the group also has ${others.join(", ")}, whom no object lists. Only users that this object added are removed`,
  ];
}
