import { anyCase, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { OptionGroupTypes } from "../../../generated/option-group.types.ts";
import { keepIfSkipDestroy, SKIP_DESTROY } from "../../skip-destroy.ts";
import { applyOptions, readOptions, sameOptions, undeclaredSettings } from "./hooks.ts";

export default kind<OptionGroupTypes>("OptionGroup", {
  terraform: "aws_db_option_group",
  externalName: nameAsIdentifier("OptionGroupName"),
  timeouts: { delete: 15 },
  create: "CreateOptionGroup",
  read: "DescribeOptionGroups",
  bulk: byListing(),
  delete: "DeleteOptionGroup",
  uses: ["ModifyOptionGroup"],
  notFound: ["OptionGroupNotFoundFault"],
  omit: ["name", "namePrefix"],
  createOnly: ["engineName", "majorEngineVersion", "optionGroupDescription"],
  afterCreate: ["option"],
  // AWS fills in an option's port and version, and may move the version on.
  changesByItself: ["option"],
  fields: {
    arn: { read: "OptionGroupArn" },
    engineName: { same: anyCase },
    optionGroupDescription: { default: "Managed by Terraform" },
    option: { read: readOptions, same: sameOptions, update: applyOptions },
  },
  steering: SKIP_DESTROY,
  hooks: { beforeDelete: keepIfSkipDestroy, notices: undeclaredSettings },
});
