import { anyCase, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { ClusterParameterGroupTypes } from "../../../generated/cluster-parameter-group.types.ts";
import { applyParameters, readParameters, sameParameters, withParameters } from "../../parameters.ts";

export default kind<ClusterParameterGroupTypes>("ClusterParameterGroup", {
  terraform: "aws_rds_cluster_parameter_group",
  externalName: nameAsIdentifier("DBClusterParameterGroupName"),
  timeouts: { delete: 3 },
  create: "CreateDBClusterParameterGroup",
  read: "DescribeDBClusterParameterGroups",
  bulk: byListing(),
  delete: "DeleteDBClusterParameterGroup",
  uses: ["DescribeDBClusterParameters", "ModifyDBClusterParameterGroup", "ResetDBClusterParameterGroup"],
  // These calls answer with the code of the groups for instances.
  notFound: ["DBParameterGroupNotFoundFault"],
  omit: ["name", "namePrefix"],
  createOnly: ["description", "family"],
  afterCreate: ["parameter"],
  fields: {
    arn: { read: "DBClusterParameterGroupArn" },
    description: { default: "Managed by Terraform" },
    family: { sdk: "DBParameterGroupFamily", same: anyCase },
    parameter: {
      same: sameParameters,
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
    },
  },
  hooks: {
    read: async ({ call, spec }, _id, standard) => {
      const group = await standard();
      const name = { DBClusterParameterGroupName: group?.DBClusterParameterGroupName };
      return (
        group &&
        withParameters(group, (query) => call("DescribeDBClusterParameters", { ...name, ...query }), spec.parameter)
      );
    },
  },
});
