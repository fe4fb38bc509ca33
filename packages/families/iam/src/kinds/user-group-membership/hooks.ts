import { type Context, ownItemsOf, type ResourceContext, type Template } from "@hawser/binding";
import type { UserGroupMembershipTypes as Types } from "../../../generated/user-group-membership.types.ts";
import { BY_USER, includesName, itemsToRemove, ownedAmong, type Shared } from "../../memberships.ts";
import { unlessGone } from "../../errors.ts";

/** Terraform's form for an import is `<user>/<group>/…`. Its other ids, and ours, say nothing. */
export const userAndGroups: Template = {
  render: ({ id = "" }) => id,
  parse: (id) => (id.includes("/") ? { id, user: id.slice(0, id.indexOf("/")) } : undefined),
};

const namesOf = ({ Groups = [] }: Pick<Types["resource"], "Groups">): string[] =>
  Groups.map(({ GroupName = "" }) => GroupName);

export async function readGroups(
  context: Context<Types>,
  PartId: string,
): Promise<(Types["resource"] & Shared) | undefined> {
  const Groups = await unlessGone(context.list("ListGroupsForUser", "Groups", { UserName: context.place.user }));
  return Groups && { PartId, Groups, Owned: await ownedAmong(context, BY_USER, namesOf({ Groups })) };
}

/** As in Terraform, the user's other groups are not this object's business. One that lists none is shown them all. */
export function ownGroups({ spec: { groups }, recorded = {}, resource }: ResourceContext<Types>): string[] {
  const own = groups && [...groups, ...ownItemsOf(recorded, "groups")];
  return namesOf(resource).filter((name) => !own || includesName(own, name));
}

export async function leaveGroups(context: ResourceContext<Types>): Promise<void> {
  for (const GroupName of itemsToRemove(context, BY_USER, context.spec.groups))
    await unlessGone(context.call("RemoveUserFromGroup", { UserName: context.place.user, GroupName }));
}
