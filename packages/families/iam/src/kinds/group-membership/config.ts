import { defineKind, perItem, settingOf, via } from "@hawser/binding";
import type { GroupMembershipTypes } from "../../../generated/group-membership.types.ts";
import iam from "../../family.ts";
import { newEntity, NO_SUCH_ENTITY } from "../../errors.ts";
import { members, ownedIn } from "../../memberships.ts";
import { readUsers, removeUsers, unlistedUsers } from "./hooks.ts";

export default defineKind<GroupMembershipTypes>(iam, "GroupMembership", {
  // The name is only a label, which tells the memberships of one group apart.
  externalName: { ...settingOf("name"), within: ["group", "name"] },
  create: "AddUserToGroup",
  read: "GetGroup",
  item: ".",
  delete: "RemoveUserFromGroup",
  waitsOn: [newEntity],
  fields: {
    group: { sdk: "GroupName" },
    users: {
      ...members,
      read: "Users.*.UserName",
      update: perItem({
        add: via("AddUserToGroup", "UserName"),
        remove: via("RemoveUserFromGroup", "UserName", { absent: [NO_SUCH_ENTITY] }),
        shared: ownedIn,
      }),
    },
  },
  hooks: {
    create: ({ call, place }) => call("GetGroup", { GroupName: place.group }),
    read: readUsers,
    delete: removeUsers,
    notices: unlistedUsers,
  },
});
