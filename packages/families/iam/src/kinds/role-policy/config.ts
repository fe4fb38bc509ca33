import { anyCase, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { RolePolicyTypes } from "../../../generated/role-policy.types.ts";
import { policyDocument } from "../../documents.ts";
import { newEntity, otherChange } from "../../errors.ts";
import family from "../../family.ts";
import { isListedByRole } from "../../role-policies.ts";

export default defineKind<RolePolicyTypes>(family, "RolePolicy", {
  externalName: nameAsIdentifier("PolicyName", { within: "role" }),
  create: "PutRolePolicy",
  read: "GetRolePolicy",
  list: "ListRolePolicies",
  listedIds: "PolicyNames",
  update: "PutRolePolicy",
  delete: "DeleteRolePolicy",
  oneWritePer: "RoleName",
  waitsOn: [newEntity, otherChange],
  fields: {
    id: { read: ({ place, resource }) => `${place.role ?? ""}:${resource.PolicyName ?? ""}` },
    role: { sdk: "RoleName", same: anyCase },
    policy: { ...policyDocument, sdk: "PolicyDocument" },
  },
  hooks: {
    async beforeDelete(context) {
      const { RoleName = "", PolicyName = "" } = context.resource;
      return (await isListedByRole(context, RoleName, "inlinePolicy", PolicyName)) ? "keep" : {};
    },
  },
});
