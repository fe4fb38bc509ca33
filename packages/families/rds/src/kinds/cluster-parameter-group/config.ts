import { afterCreate, anyCase, byListing, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ClusterParameterGroupTypes } from "../../../generated/cluster-parameter-group.types.ts";
import family from "../../family.ts";
import { applyParameters, readParameters, sameParameters, withParameters } from "../../parameters.ts";

export default defineKind<ClusterParameterGroupTypes>(family, "ClusterParameterGroup", {
  externalName: nameAsIdentifier("DBClusterParameterGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBClusterParameterGroup",
  read: "DescribeDBClusterParameterGroups",
  bulk: byListing(),
  delete: "DeleteDBClusterParameterGroup",
  uses: ["DescribeDBClusterParameters", "ModifyDBClusterParameterGroup", "ResetDBClusterParameterGroup"],
  // These calls answer with the code of the groups for instances.
  notFound: ["DBParameterGroupNotFoundFault"],
  fields: {
    arn: { read: "DBClusterParameterGroupArn" },
    description: { update: createOnly, default: "Managed by Terraform" },
    family: { sdk: "DBParameterGroupFamily", update: createOnly, same: anyCase },
    parameter: {
      create: afterCreate,
      read: readParameters,
      update: ({ call, resource, want }) => {
        const { DBClusterParameterGroupName } = resource;
        return applyParameters(
          { want, resource },
          {
            modify: (Parameters) => call("ModifyDBClusterParameterGroup", { DBClusterParameterGroupName, Parameters }),
            reset: (Parameters) =>
              call("ResetDBClusterParameterGroup", {
                DBClusterParameterGroupName,
                Parameters,
                ResetAllParameters: false,
              }),
          },
        );
      },
      same: sameParameters,
    },
  },
  hooks: {
    read: async ({ list, spec }, _id, standard) => {
      const group = await standard();
      const name = { DBClusterParameterGroupName: group?.DBClusterParameterGroupName };
      return (
        group &&
        withParameters(
          group,
          (query) => list("DescribeDBClusterParameters", "Parameters", { ...name, ...query }),
          spec.parameter,
        )
      );
    },
  },
});
