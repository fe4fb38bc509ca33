import { anyCase, byListing, defineKind } from "@hawser/binding";
import type { UserPolicyAttachmentTypes } from "../../../generated/user-policy-attachment.types.ts";
import { attachedPolicy, attachmentDefaults, attachmentTo } from "../../attachments.ts";
import family from "../../family.ts";

export default defineKind<UserPolicyAttachmentTypes>(family, "UserPolicyAttachment", {
  ...attachmentDefaults,
  externalName: attachmentTo("user"),
  create: "AttachUserPolicy",
  read: "ListAttachedUserPolicies",
  bulk: byListing(),
  delete: "DetachUserPolicy",
  oneWritePer: "UserName",
  fields: { user: { sdk: "UserName", same: anyCase }, policyArn: attachedPolicy },
});
