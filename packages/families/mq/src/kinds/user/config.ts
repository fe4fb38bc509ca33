import { identifierFromProvider, kind, ref } from "@hawser/binding";
import type { UserTypes } from "../../../generated/user.types.ts";
import { acceptedAccess } from "../../pending-users.ts";
import {
  awaitingReboot,
  cannotSignIn,
  keepPendingPassword,
  passwordWhile,
  sameGroups,
  unlessDeleted,
} from "./hooks.ts";

export default kind<UserTypes>("User", {
  versions: ["v1alpha1"],
  namespacedVersion: "v1alpha1",
  extraFields: {
    autoGeneratePassword: { type: "boolean", specOnly: true },
    brokerId: { type: "string", required: true },
    username: { type: "string", required: true },
    password: { type: "string", required: true, sensitive: true },
    consoleAccess: { type: "boolean" },
    groups: { type: "string", many: "list" },
    replicationUser: { type: "boolean" },
    // Upstream's spec has this block too, with nothing in it to set.
    pending: {
      type: "block",
      fields: {
        consoleAccess: { type: "boolean", statusOnly: true },
        groups: { type: "string", many: "list", statusOnly: true },
        pendingChange: { type: "string", statusOnly: true },
      },
    },
  },
  externalName: identifierFromProvider("Username", { within: "brokerId", uniqueBy: "username" }),
  create: "CreateUser",
  read: "DescribeUser",
  update: "UpdateUser",
  delete: "DeleteUser",
  uses: ["ListBrokers"],
  notFound: ["NotFoundException"],
  references: { brokerId: ref("Broker") },
  createOnly: ["username", "pending"],
  createdByHook: ["pending"],
  changesByItself: ["pending"],
  neededForReady: ["consoleAccess", "groups"],
  steering: { autoGeneratePassword: "Whether to fill an empty `passwordSecretRef` key with a generated password." },
  fields: {
    // The access settings always travel together, so that an update cannot undo one that is still pending.
    consoleAccess: { read: ({ resource }) => acceptedAccess(resource).consoleAccess, sendWith: ["groups"] },
    groups: {
      read: ({ resource }) => acceptedAccess(resource).groups,
      sameList: sameGroups,
      sendWith: ["consoleAccess"],
    },
    password: { sendWith: ["consoleAccess", "groups"], secret: { generatedBy: "autoGeneratePassword" } },
    replicationUser: { sendWith: ["consoleAccess", "groups"] },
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
