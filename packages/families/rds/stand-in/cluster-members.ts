import type { CreateDBInstanceMessage } from "@aws-sdk/client-rds";
import { startsWithVersion } from "@hawser/stand-in";
import { settingsOfMembers } from "./cluster-settings.ts";
import { isAurora } from "./engines.ts";
import { invalidCombination } from "./errors.ts";
import { globalClusterOf } from "./global-membership.ts";
import type { Changes } from "./settings.ts";
import { type Cluster, type Instance, type RdsState, statusOf } from "./state.ts";

const clusterOwned = [
  "AllocatedStorage",
  "BackupRetentionPeriod",
  "CloudwatchLogsExportConfiguration",
  "DBName",
  "DBPortNumber",
  "DeletionProtection",
  "Domain",
  "EnableCloudwatchLogsExports",
  "EnableIAMDatabaseAuthentication",
  "Iops",
  "KmsKeyId",
  "ManageMasterUserPassword",
  "MasterUsername",
  "MasterUserPassword",
  "MaxAllocatedStorage",
  "MultiAZ",
  "Port",
  "PreferredBackupWindow",
  "StorageThroughput",
  "VpcSecurityGroupIds",
] as const;

type Request = Changes & Partial<Record<(typeof clusterOwned)[number], unknown>>;

/** For both creating and modifying a member. */
export function checkMemberRequest({ settings }: Cluster, input: Request): void {
  const owned = clusterOwned.find((name) => input[name] !== undefined && input[name] !== false);
  const differing = (["DBSubnetGroupName", "Engine", "NetworkType", "StorageType"] as const).find(
    (name) => input[name] && input[name].toLowerCase() !== settings[name]?.toLowerCase(),
  );
  const otherVersion = input.EngineVersion && !startsWithVersion(settings.EngineVersion, input.EngineVersion);
  const refused = owned ?? differing ?? (otherVersion ? "EngineVersion" : undefined);
  if (refused !== undefined) throw invalidCombination(`${refused} is set on the cluster, not on a member.`);
  if (input.DBInstanceClass === "db.serverless" && settings.ServerlessV2ScalingConfiguration === undefined) {
    throw invalidCombination("A db.serverless member needs serverless v2 scaling on its cluster.");
  }
  const { PromotionTier = 1 } = input;
  if (PromotionTier < 0 || PromotionTier > 15) throw invalidCombination("PromotionTier must be from 0 to 15.");
}

/** What a new member starts from. */
export function admitMember(rds: RdsState, cluster: Cluster, input: CreateDBInstanceMessage): Changes {
  const { Engine, EngineMode, AvailabilityZones = [] } = cluster.settings;
  if (cluster.stopped || cluster.operation?.status === "deleting")
    throw rds.clusters.wrongState("The cluster is not running.");
  if (!isAurora(Engine) || EngineMode === "serverless")
    throw invalidCombination("Instances can be added only to a provisioned Aurora cluster.");
  checkMemberRequest(cluster, input);
  const AvailabilityZone = AvailabilityZones[rds.membersOf(cluster).length % AvailabilityZones.length];
  return {
    ...settingsOfMembers(cluster.settings),
    AvailabilityZone,
    PromotionTier: 1,
    PubliclyAccessible: input.DBSubnetGroupName === "default",
  };
}

export function checkMemberDeletion(rds: RdsState, cluster: Cluster, member: Instance): void {
  const last = rds.membersOf(cluster).every((each) => each === member || statusOf(each) === "deleting");
  if (last && cluster.replicationSource !== undefined && globalClusterOf(rds, cluster) === undefined) {
    // Terraform looks for these words before it promotes the cluster.
    throw rds.clusters.wrongState(
      "Cannot delete the last instance of the read replica DB cluster until it is promoted.",
    );
  }
}
