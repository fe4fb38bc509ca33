/** The controller types and strategies on which what Terraform sends depends. */
import type { Variant } from "@hawser/testkit";

const EXTERNAL = { taskDefinitionRef: null, networkConfiguration: null, deploymentCircuitBreaker: null };

const services = ["ECS", "CODE_DEPLOY", "EXTERNAL"].flatMap((type) =>
  ["REPLICA", "DAEMON"].map((schedulingStrategy) => ({
    name: `${type} ${schedulingStrategy}`,
    example: "ecs/Service",
    with: {
      deploymentController: { type },
      schedulingStrategy,
      ...(schedulingStrategy === "DAEMON" && { launchType: "EC2", desiredCount: null }),
      ...(type !== "ECS" && { deploymentCircuitBreaker: null }),
      ...(type === "EXTERNAL" && { ...EXTERNAL, launchType: null }),
    },
    // Only the ECS controller runs daemons, so the others show no more than their create.
    leaves:
      (schedulingStrategy === "DAEMON") === (type === "ECS")
        ? ["desiredCount", "deploymentMinimumHealthyPercent", "deploymentMaximumPercent", "propagateTags"]
        : [],
    edits: [{ deploymentMinimumHealthyPercent: 50 }, { deploymentMinimumHealthyPercent: 100 }],
  })),
);

const hookAt = (stage: string) => [
  {
    hookTargetArn: "arn:aws:lambda:us-east-1:123456789012:function:check",
    roleArn: "arn:aws:iam::123456789012:role/hooks",
    lifecycleStages: [stage],
  },
];

const memberOf = (zone: string) => [{ type: "memberOf", expression: `attribute:ecs.availability-zone == ${zone}` }];

export const variants: Variant[] = [
  {
    name: "on capacity providers",
    example: "ecs/Service",
    // Terraform changes the strategy only with a new deployment.
    with: {
      launchType: null,
      forceNewDeployment: true,
      capacityProviderStrategy: [{ capacityProvider: "FARGATE", weight: 1 }],
    },
    edits: [
      { capacityProviderStrategy: [{ capacityProvider: "FARGATE", weight: 2, base: 1 }] },
      { capacityProviderStrategy: [{ capacityProvider: "FARGATE", weight: 2, base: 0 }] },
      { capacityProviderStrategy: null },
    ],
  },
  {
    name: "placed by rules",
    example: "ecs/Service",
    with: { launchType: "EC2", placementConstraints: memberOf("a"), orderedPlacementStrategy: [{ type: "random" }] },
    edits: [
      { placementConstraints: memberOf("b"), orderedPlacementStrategy: [{ type: "spread", field: "instanceId" }] },
      { placementConstraints: null, orderedPlacementStrategy: null },
    ],
  },
  ...services,
  // Terraform does not send the launch type, and so would replace the service at any edit.
  {
    name: "EXTERNAL with a launch type",
    example: "ecs/Service",
    with: { ...EXTERNAL, deploymentController: { type: "EXTERNAL" } },
  },
  {
    name: "BLUE_GREEN",
    example: "ecs/Service",
    with: {
      deploymentConfiguration: {
        strategy: "BLUE_GREEN",
        bakeTimeInMinutes: "5",
        lifecycleHook: hookAt("PRE_SCALE_UP"),
      },
    },
    edits: [
      { deploymentConfiguration: { bakeTimeInMinutes: "10" } },
      { deploymentConfiguration: { lifecycleHook: hookAt("POST_SCALE_UP") } },
      { deploymentConfiguration: { lifecycleHook: null } },
    ],
  },
];
