import type { Expectations } from "@hawser/testkit";

export default {
  isUnfinished: (value) => value.deployments?.length > 1,
  chosenByAws: [
    [/^Service\.platformVersion$/, (version) => version === "LATEST", "the default"],
    [/^Service\.iamRole$/, (role) => role.includes("aws-service-role/"), "the service-linked role"],
    [
      /^Service\.(desiredCount|deploymentMaximumPercent)$/,
      (_count, service) => service.schedulingStrategy === "DAEMON",
      "ECS sets a daemon's",
    ],
  ],
  zeroIsAChoice: /\.(deploymentMinimumHealthyPercent|enabled)$/,
  madeUpParents: {
    Cluster: ({ clusterArn }) => ({ clusterArn, clusterName: clusterArn.split("/").at(-1), status: "ACTIVE" }),
  },
} satisfies Expectations;
