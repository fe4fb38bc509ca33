import { inService, linkedRole, passRole } from "@hawser/binding";
import type { Dependency, Limits, Permissions } from "@hawser/binding";

function dependencies(limits: Limits): Dependency[] {
  return [
    [
      "RegisterTaskDefinition|(Create|Update)(Service|CapacityProvider)",
      passRole("EcsPassRole", ["ecs", "ecs-tasks"], limits),
    ],
    ["(Create|Update)CapacityProvider", passRole("EcsPassInstanceRole", ["ec2"], limits)],
    // A provider of managed instances belongs to one cluster, and ECS attaches it there.
    [
      "(Create|Update|Delete)CapacityProvider",
      { sid: "EcsManagedInstances", actions: ["ecs:PutClusterCapacityProviders"] },
    ],
    ["Create(Cluster|Service|CapacityProvider)", linkedRole("EcsLinkedRole", "ecs")],
    ["(Create|Update)Cluster", { sid: "EcsStorageKey", actions: ["kms:DescribeKey"], resources: limits.kmsKey }],
    [
      "CreateCapacityProvider",
      { sid: "EcsAutoScaling", actions: inService("autoscaling", "CreateOrUpdateTags DescribeAutoScalingGroups") },
    ],
  ];
}

export const permissions: Permissions = { dependencies };
