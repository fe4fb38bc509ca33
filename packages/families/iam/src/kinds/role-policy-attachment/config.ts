import { anyCase, byListing, defineKind } from "@hawser/binding";
import type { RolePolicyAttachmentTypes } from "../../../generated/role-policy-attachment.types.ts";
import { attachedPolicy, attachmentDefaults, attachmentTo } from "../../attachments.ts";
import family from "../../family.ts";
import { isListedByRole } from "../../role-policies.ts";

export default defineKind<RolePolicyAttachmentTypes>(family, "RolePolicyAttachment", {
  ...attachmentDefaults,
  externalName: attachmentTo("role"),
  create: "AttachRolePolicy",
  read: "ListAttachedRolePolicies",
  bulk: byListing(),
  delete: "DetachRolePolicy",
  oneWritePer: "RoleName",
  fields: { role: { sdk: "RoleName", same: anyCase }, policyArn: attachedPolicy },
  hooks: {
    async beforeDelete(context) {
      const { role = "", policyArn = "" } = context.place;
      return (await isListedByRole(context, role, "managedPolicyArns", policyArn)) ? "keep" : {};
    },
  },
});
