import { byListing, defineKind, fromResource, nameAsIdentifier } from "@hawser/binding";
import type { GroupTypes } from "../../../generated/group.types.ts";
import iam from "../../family.ts";

export default defineKind<GroupTypes>(iam, "Group", {
  externalName: nameAsIdentifier("GroupName"),
  incarnation: "GroupId",
  createdAt: "CreateDate",
  create: "CreateGroup",
  read: "GetGroup",
  item: "Group",
  list: "ListGroups",
  wholeList: true,
  bulk: byListing({ MaxItems: 1000 }),
  update: "UpdateGroup",
  updateWith: { NewGroupName: fromResource("GroupName") },
  delete: "DeleteGroup",
  waitsOn: [{ code: "DeleteConflictException", for: "the removal of the group's users and policies" }],
  fields: { path: { update: "NewPath", default: "/" }, uniqueId: { read: "GroupId" } },
});
