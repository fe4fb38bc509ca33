import { anyCase, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { ClusterParameterGroupTypes } from "../../generated/cluster-parameter-group.types.ts";
import { applyParameters, readParameters, sameParameters } from "../parameters.ts";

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
      read: ({ call, spec, resource: { DBClusterParameterGroupName } }) =>
        readParameters(
          (query) => call("DescribeDBClusterParameters", { DBClusterParameterGroupName, ...query }),
          spec.parameter,
        ),
      update: ({ call, resource: { DBClusterParameterGroupName }, ...sides }) =>
        applyParameters(sides, {
          modify: (Parameters) => call("ModifyDBClusterParameterGroup", { DBClusterParameterGroupName, Parameters }),
          reset: (Parameters) =>
            call("ResetDBClusterParameterGroup", {
              DBClusterParameterGroupName,
              Parameters,
              ResetAllParameters: false,
            }),
        }),
    },
  },
});
