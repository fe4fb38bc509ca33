import { anyCase, byListing, defineKind } from "@hawser/binding";
import type { GroupPolicyAttachmentTypes } from "../../../generated/group-policy-attachment.types.ts";
import { attachedPolicy, attachmentDefaults, attachmentTo } from "../../attachments.ts";
import family from "../../family.ts";

export default defineKind<GroupPolicyAttachmentTypes>(family, "GroupPolicyAttachment", {
  ...attachmentDefaults,
  externalName: attachmentTo("group"),
  create: "AttachGroupPolicy",
  read: "ListAttachedGroupPolicies",
  bulk: byListing(),
  delete: "DetachGroupPolicy",
  oneWritePer: "GroupName",
  fields: { group: { sdk: "GroupName", same: anyCase }, policyArn: attachedPolicy },
});
