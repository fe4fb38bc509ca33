import { anyCase, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { ParameterGroupTypes } from "../../../generated/parameter-group.types.ts";
import { applyParameters, readParameters, sameParameters, withParameters } from "../../parameters.ts";
import { keepIfSkipDestroy, SKIP_DESTROY } from "../../skip-destroy.ts";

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
      read: readParameters,
      update: ({ call, resource, want }) => {
        const { DBParameterGroupName } = resource;
        return applyParameters(
          { want, resource },
          {
            modify: (Parameters) => call("ModifyDBParameterGroup", { DBParameterGroupName, Parameters }),
            reset: (Parameters) =>
              call("ResetDBParameterGroup", { DBParameterGroupName, Parameters, ResetAllParameters: false }),
          },
        );
      },
    },
  },
  steering: SKIP_DESTROY,
  hooks: {
    read: async ({ call, spec }, _id, standard) => {
      const group = await standard();
      const name = { DBParameterGroupName: group?.DBParameterGroupName };
      return (
        group && withParameters(group, (query) => call("DescribeDBParameters", { ...name, ...query }), spec.parameter)
      );
    },
    beforeDelete: keepIfSkipDestroy,
  },
});
