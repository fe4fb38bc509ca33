import { inService, keysThrough, linkedRole, passRole } from "@hawser/binding";
import type { Dependency, Grant, Limits, Permissions } from "@hawser/binding";

function dependencies(limits: Limits): Dependency[] {
  const databases = "(Create|Modify)DB(Instance|Cluster)|CreateDBInstanceReadReplica|RestoreDB.*";
  const managedPassword = (actions: string): Grant => ({
    sid: "RdsManagedPassword",
    actions: inService("secretsmanager", actions),
    resources: ["arn:*:secretsmanager:*:*:secret:rds!*"],
  });
  const own = (actions: string): Grant => ({ sid: "Rds", actions: inService("rds", actions) });
  return [
    [
      `${databases}|(AddRoleTo|RemoveRoleFrom).*|(Create|Modify)DBProxy|ModifyOptionGroup`,
      passRole("RdsPassRole", ["rds", "monitoring.rds"], limits),
    ],
    [
      `${databases}|CopyDBSnapshot|StartActivityStream|StartDBInstanceAutomatedBackupsReplication`,
      keysThrough("RdsKeys", ["rds", "secretsmanager"], limits),
    ],
    [databases, managedPassword("CreateSecret TagResource")],
    ["ModifyDB(Instance|Cluster)", managedPassword("RotateSecret")],
    ["CreateDB(Instance|Cluster|SubnetGroup|Proxy)|RestoreDB.*", linkedRole("RdsLinkedRole", "rds")],
    // Any of these can be the first thing that an account makes.
    ["Create(DB(Cluster)?ParameterGroup|OptionGroup|EventSubscription)", linkedRole("RdsLinkedRole", "rds")],
    // A snapshot of RDS Custom takes its engine version along.
    ["CopyDBSnapshot", { sid: "RdsCustomEngine", actions: ["rds:CopyCustomDBEngineVersion"] }],
    [
      "CreateDBInstanceReadReplica|CreateDBCluster|CopyDBSnapshot|StartDBInstanceAutomatedBackupsReplication",
      own("CrossRegionCommunication"),
    ],
    // A Multi-AZ cluster makes and changes its own instances.
    ["CreateDBCluster|RestoreDBCluster(FromSnapshot|ToPointInTime)", own("CreateDBInstance")],
    ["ModifyDBCluster", own("ModifyDBInstance")],
    ["DeleteDBCluster", own("DeleteDBInstance CreateDBClusterSnapshot")],
    // An Oracle container database has a tenant database. The snapshot is the final one.
    ["(Create|Modify)DBInstance|RestoreDBInstance(FromDBSnapshot|ToPointInTime)", own("CreateTenantDatabase")],
    ["DeleteDBInstance", own("DeleteTenantDatabase CreateDBSnapshot")],
    ["CreateBlueGreenDeployment", own("AddTagsToResource CreateDBInstanceReadReplica")],
    ["SwitchoverBlueGreenDeployment", own("ModifyDBInstance PromoteReadReplica")],
    ["DeleteBlueGreenDeployment", own("DeleteDBInstance")],
  ];
}

export const permissions: Permissions = { dependencies };
