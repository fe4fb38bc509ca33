import { afterCreate, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { ServiceLinkedRoleTypes } from "../../../generated/service-linked-role.types.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { deleteByTask, readByArn, rolesOfService, serviceOf, suffixOf } from "./hooks.ts";

export default defineKind<ServiceLinkedRoleTypes>(family, "ServiceLinkedRole", {
  externalName: identifierFromProvider("Arn", { handle: "RoleName", uniqueBy: "awsServiceName" }),
  incarnation: "RoleId",
  create: "CreateServiceLinkedRole",
  read: "GetRole",
  list: "ListRoles",
  listWith: { PathPrefix: "/aws-service-role/" },
  update: "UpdateRole",
  delete: "DeleteServiceLinkedRole",
  tagCalls: tagCallsOf("Role", "name"),
  uses: ["GetServiceLinkedRoleDeletionStatus"],
  createdAt: "CreateDate",
  fields: {
    name: { read: "RoleName" },
    uniqueId: { read: "RoleId" },
    awsServiceName: { read: "Path", decode: serviceOf, update: createOnly },
    // What follows an underscore may be part of the service's own name for the role.
    customSuffix: { read: "RoleName", decode: suffixOf, update: createOnly, lateInit: false },
    tags: { create: afterCreate },
  },
  hooks: { read: readByArn, candidates: rolesOfService, delete: deleteByTask },
});
