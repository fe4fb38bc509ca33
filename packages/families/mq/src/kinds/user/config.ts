import { byHook, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { UserTypes } from "../../../generated/user.types.ts";
import family from "../../family.ts";
import { acceptedAccess } from "../../pending-users.ts";
import {
  awaitingReboot,
  cannotSignIn,
  keepPendingPassword,
  passwordWhile,
  sameGroups,
  unlessDeleted,
} from "./hooks.ts";

export default defineKind<UserTypes>(family, "User", {
  externalName: identifierFromProvider("Username", { within: "brokerId", uniqueBy: "username" }),
  create: "CreateUser",
  read: "DescribeUser",
  update: "UpdateUser",
  delete: "DeleteUser",
  uses: ["ListBrokers"],
  fields: {
    // The access settings always travel together, so that an update cannot undo one that is still pending.
    consoleAccess: {
      read: ({ resource }) => acceptedAccess(resource).consoleAccess,
      sendWith: ["groups"],
      neededForReady: true,
    },
    groups: {
      read: ({ resource }) => acceptedAccess(resource).groups,
      sameList: sameGroups,
      sendWith: ["consoleAccess"],
      neededForReady: true,
    },
    password: { sendWith: ["consoleAccess", "groups"], secret: { generatedBy: "autoGeneratePassword" } },
    replicationUser: { sendWith: ["consoleAccess", "groups"] },
    // Upstream's spec has this block too, with nothing in it to set.
    pending: { create: byHook, update: createOnly, lateInit: false },
    username: { update: createOnly },
    autoGeneratePassword: {
      declared: { type: "boolean", specOnly: true },
      steers: "Whether to fill an empty `passwordSecretRef` key with a generated password.",
    },
  },
  hooks: {
    read: unlessDeleted,
    beforeUpdate: keepPendingPassword,
    unusable: cannotSignIn,
    pendingSecrets: passwordWhile("CREATE"),
    secretsPendingIfSent: passwordWhile("UPDATE"),
    awaitingReboot,
  },
});
