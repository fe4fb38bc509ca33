import { afterCreate, anyCase, createOnly, defineKind, nameAsIdentifier, perItem, via } from "@hawser/binding";
import type { InstanceProfileTypes } from "../../../generated/instance-profile.types.ts";
import { NO_SUCH_ENTITY, newEntity, stillInUse, unlessGone } from "../../errors.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";

export default defineKind<InstanceProfileTypes>(family, "InstanceProfile", {
  externalName: nameAsIdentifier("InstanceProfileName"),
  incarnation: "InstanceProfileId",
  create: "CreateInstanceProfile",
  read: "GetInstanceProfile",
  list: "ListInstanceProfiles",
  delete: "DeleteInstanceProfile",
  tagCalls: tagCallsOf("InstanceProfile", "id"),
  createdAt: "CreateDate",
  waitsOn: [newEntity, stillInUse],
  fields: {
    uniqueId: { read: "InstanceProfileId" },
    path: { default: "/", update: createOnly },
    role: {
      create: afterCreate,
      read: "Roles.0.RoleName",
      update: perItem({
        add: via("AddRoleToInstanceProfile", "RoleName"),
        remove: via("RemoveRoleFromInstanceProfile", "RoleName", { absent: [NO_SUCH_ENTITY] }),
      }),
      same: anyCase,
      neededForReady: true,
    },
  },
  hooks: {
    async beforeDelete({ call, resource: { InstanceProfileName, Roles = [] } }) {
      for (const { RoleName } of Roles)
        await unlessGone(call("RemoveRoleFromInstanceProfile", { InstanceProfileName, RoleName }));
      return {};
    },
  },
});
