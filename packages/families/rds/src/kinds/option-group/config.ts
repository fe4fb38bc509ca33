import { afterCreate, anyCase, byListing, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { OptionGroupTypes } from "../../../generated/option-group.types.ts";
import family from "../../family.ts";
import { keepIfSkipDestroy, skipDestroy } from "../../skip-destroy.ts";
import { applyOptions, readOptions, sameOptions, undeclaredSettings } from "./hooks.ts";

export default defineKind<OptionGroupTypes>(family, "OptionGroup", {
  externalName: nameAsIdentifier("OptionGroupName"),
  timeouts: { delete: 15 },
  create: "CreateOptionGroup",
  read: "DescribeOptionGroups",
  bulk: byListing(),
  delete: "DeleteOptionGroup",
  uses: ["ModifyOptionGroup"],
  notFound: ["OptionGroupNotFoundFault"],
  fields: {
    arn: { read: "OptionGroupArn" },
    engineName: { update: createOnly, same: anyCase },
    optionGroupDescription: { update: createOnly, default: "Managed by Terraform" },
    // AWS fills in an option's port and version, and may move the version on.
    option: { create: afterCreate, read: readOptions, update: applyOptions, same: sameOptions, lateInit: false },
    majorEngineVersion: { update: createOnly },
    skipDestroy,
  },
  hooks: { beforeDelete: keepIfSkipDestroy, notices: undeclaredSettings },
});
