import { inService, keysThrough, linkedRole, passRole } from "@hawser/binding";
import type { Dependency, Limits, Permissions } from "@hawser/binding";

function dependencies(limits: Limits): Dependency[] {
  const roles = passRole("EcrPassRole", ["ecr", "pullthroughcache.ecr", "replication.ecr"], limits);
  return [
    // ECR uses a key through grants, which it retires with the repository.
    [
      "(Create|Delete)Repository",
      { ...keysThrough("EcrKeys", ["ecr"], limits), actions: inService("kms", "CreateGrant DescribeKey RetireGrant") },
    ],
    [
      "(Create|Update)PullThroughCacheRule",
      roles,
      linkedRole("EcrCacheRole", "pullthroughcache.ecr"),
      {
        sid: "EcrUpstreamCredentials",
        actions: ["secretsmanager:GetSecretValue"],
        resources: ["arn:*:secretsmanager:*:*:secret:ecr-pullthroughcache/*"],
      },
    ],
    [
      "(Create|Update)RepositoryCreationTemplate",
      roles,
      linkedRole("EcrTemplateRole", "ecr"),
      // AWS asks for what would make such a repository by hand.
      { sid: "EcrTemplates", actions: inService("ecr", "CreateRepository PutLifecyclePolicy SetRepositoryPolicy") },
    ],
    ["PutReplicationConfiguration", linkedRole("EcrReplicationRole", "replication.ecr")],
    [
      "PutRegistryScanningConfiguration",
      linkedRole("EcrInspectorRole", "inspector2"),
      { sid: "EcrEnhancedScanning", actions: inService("inspector2", "Disable Enable ListAccountPermissions") },
    ],
  ];
}

export const permissions: Permissions = {
  dependencies,
  warnings: (grants) =>
    grants("inspector2:Disable")
      ? ["inspector2:Disable can turn off all of Amazon Inspector. Only ENHANCED registry scanning needs it"]
      : [],
};
