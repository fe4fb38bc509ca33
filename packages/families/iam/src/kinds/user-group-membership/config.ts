import { defineKind, partOf, perItem, via } from "@hawser/binding";
import type { UserGroupMembershipTypes } from "../../../generated/user-group-membership.types.ts";
import iam from "../../family.ts";
import { newEntity, NO_SUCH_ENTITY } from "../../errors.ts";
import { members, ownedIn } from "../../memberships.ts";
import { leaveGroups, ownGroups, readGroups, userAndGroups } from "./hooks.ts";

export default defineKind<UserGroupMembershipTypes>(iam, "UserGroupMembership", {
  externalName: partOf("user", userAndGroups),
  token: "id",
  create: "AddUserToGroup",
  read: "ListGroupsForUser",
  item: ".",
  delete: "RemoveUserFromGroup",
  waitsOn: [newEntity],
  fields: {
    user: { sdk: "UserName" },
    groups: {
      ...members,
      read: ownGroups,
      update: perItem({
        add: via("AddUserToGroup", "GroupName"),
        remove: via("RemoveUserFromGroup", "GroupName", { absent: [NO_SUCH_ENTITY] }),
        shared: ownedIn,
      }),
    },
  },
  hooks: {
    create: ({ call, place }) => call("ListGroupsForUser", { UserName: place.user }),
    read: readGroups,
    delete: leaveGroups,
  },
});
