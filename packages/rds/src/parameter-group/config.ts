import { anyCase, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { ParameterGroupTypes } from "../../generated/parameter-group.types.ts";
import { applyParameters, readParameters, sameParameters } from "../parameters.ts";
import { keepIfSkipDestroy, SKIP_DESTROY } from "../skip-destroy.ts";

export default kind<ParameterGroupTypes>("ParameterGroup", {
  terraform: "aws_db_parameter_group",
  externalName: nameAsIdentifier("DBParameterGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBParameterGroup",
  read: "DescribeDBParameterGroups",
  bulk: byListing(),
  delete: "DeleteDBParameterGroup",
  uses: ["DescribeDBParameters", "ModifyDBParameterGroup", "ResetDBParameterGroup"],
  notFound: ["DBParameterGroupNotFoundFault"],
  omit: ["name", "namePrefix"],
  createOnly: ["description", "family"],
  afterCreate: ["parameter"],
  fields: {
    arn: { read: "DBParameterGroupArn" },
    description: { default: "Managed by Terraform" },
    family: { sdk: "DBParameterGroupFamily", same: anyCase },
    parameter: {
      same: sameParameters,
      read: ({ call, spec, resource: { DBParameterGroupName } }) =>
        readParameters((query) => call("DescribeDBParameters", { DBParameterGroupName, ...query }), spec.parameter),
      update: ({ call, resource: { DBParameterGroupName }, ...sides }) =>
        applyParameters(sides, {
          modify: (Parameters) => call("ModifyDBParameterGroup", { DBParameterGroupName, Parameters }),
          reset: (Parameters) =>
            call("ResetDBParameterGroup", { DBParameterGroupName, Parameters, ResetAllParameters: false }),
        }),
    },
  },
  steering: SKIP_DESTROY,
  hooks: { beforeDelete: keepIfSkipDestroy },
});
