import { defineKind, fromResource, nameAsIdentifier, via } from "@hawser/binding";
import type { UserTypes } from "../../../generated/user.types.ts";
import { passwordSettling } from "../../credentials.ts";
import { newEntity, otherChange, stillInUse } from "../../errors.ts";
import iam from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { EMPTYING_CALLS, emptyUser, whatGoesWithIt } from "./hooks.ts";

export default defineKind<UserTypes>(iam, "User", {
  externalName: nameAsIdentifier("UserName"),
  incarnation: "UserId",
  createdAt: "CreateDate",
  create: "CreateUser",
  read: "GetUser",
  list: "ListUsers",
  update: "UpdateUser",
  updateWith: { NewUserName: fromResource("UserName") },
  delete: "DeleteUser",
  tagCalls: tagCallsOf("User", "id"),
  uses: EMPTYING_CALLS,
  waitsOn: [newEntity, otherChange, stillInUse, passwordSettling],
  fields: {
    forceDestroy: { steers: "A delete first removes the user's policies and credentials." },
    path: { update: "NewPath", default: "/" },
    permissionsBoundary: {
      read: "PermissionsBoundary.PermissionsBoundaryArn",
      update: via("PutUserPermissionsBoundary"),
      remove: via("DeleteUserPermissionsBoundary"),
      neededForReady: true,
    },
    uniqueId: { read: "UserId" },
  },
  hooks: { beforeDelete: emptyUser, deleteEffects: whatGoesWithIt },
});
