import { byHook, createOnly, defineKind, identifierFromProvider, ref } from "@hawser/binding";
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
  versions: ["v1alpha1"],
  namespacedVersion: "v1alpha1",
  externalName: identifierFromProvider("Username", { within: "brokerId", uniqueBy: "username" }),
  create: "CreateUser",
  read: "DescribeUser",
  update: "UpdateUser",
  delete: "DeleteUser",
  uses: ["ListBrokers"],
  fields: {
    brokerId: { declared: { type: "string", required: true }, ref: ref("Broker") },
    // The access settings always travel together, so that an update cannot undo one that is still pending.
    consoleAccess: {
      declared: { type: "boolean" },
      read: ({ resource }) => acceptedAccess(resource).consoleAccess,
      sendWith: ["groups"],
      neededForReady: true,
    },
    groups: {
      declared: { type: "string", many: "list" },
      read: ({ resource }) => acceptedAccess(resource).groups,
      sameList: sameGroups,
      sendWith: ["consoleAccess"],
      neededForReady: true,
    },
    password: {
      declared: { type: "string", required: true, sensitive: true },
      sendWith: ["consoleAccess", "groups"],
      secret: { generatedBy: "autoGeneratePassword" },
    },
    replicationUser: { declared: { type: "boolean" }, sendWith: ["consoleAccess", "groups"] },
    // Upstream's spec has this block too, with nothing in it to set.
    pending: {
      declared: {
        type: "block",
        fields: {
          consoleAccess: { type: "boolean", statusOnly: true },
          groups: { type: "string", many: "list", statusOnly: true },
          pendingChange: { type: "string", statusOnly: true },
        },
      },
      create: byHook,
      update: createOnly,
      lateInit: false,
    },
    username: { declared: { type: "string", required: true }, update: createOnly },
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
