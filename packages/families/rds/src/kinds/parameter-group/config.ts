import { afterCreate, anyCase, byListing, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ParameterGroupTypes } from "../../../generated/parameter-group.types.ts";
import family from "../../family.ts";
import { applyParameters, readParameters, sameParameters, withParameters } from "../../parameters.ts";
import { keepIfSkipDestroy, skipDestroy } from "../../skip-destroy.ts";

export default defineKind<ParameterGroupTypes>(family, "ParameterGroup", {
  externalName: nameAsIdentifier("DBParameterGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBParameterGroup",
  read: "DescribeDBParameterGroups",
  bulk: byListing(),
  delete: "DeleteDBParameterGroup",
  uses: ["DescribeDBParameters", "ModifyDBParameterGroup", "ResetDBParameterGroup"],
  notFound: ["DBParameterGroupNotFoundFault"],
  fields: {
    arn: { read: "DBParameterGroupArn" },
    description: { update: createOnly, default: "Managed by Terraform" },
    family: { sdk: "DBParameterGroupFamily", update: createOnly, same: anyCase },
    parameter: {
      create: afterCreate,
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
      same: sameParameters,
    },
    skipDestroy,
  },
  hooks: {
    read: async ({ list, spec }, _id, standard) => {
      const group = await standard();
      const name = { DBParameterGroupName: group?.DBParameterGroupName };
      return (
        group &&
        withParameters(
          group,
          (query) => list("DescribeDBParameters", "Parameters", { ...name, ...query }),
          spec.parameter,
        )
      );
    },
    beforeDelete: keepIfSkipDestroy,
  },
});
