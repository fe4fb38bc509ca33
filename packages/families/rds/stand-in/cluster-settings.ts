import type { CreateDBClusterMessage, ModifyDBClusterMessage } from "@aws-sdk/client-rds";
import { type Checked, given, pick, type Scope } from "@hawser/stand-in";
import { isAurora } from "./engines.ts";
import { invalidCombination, invalidValue } from "./errors.ts";
import { type Changes, checkSharedSettings, keyArn } from "./settings.ts";
import { speltWindow } from "./windows.ts";

/** A member takes these from its cluster, under the same names. */
const sharedWithMembers = [
  "BackupRetentionPeriod",
  "DBSubnetGroupName",
  "EnableCloudwatchLogsExports",
  "EnableIAMDatabaseAuthentication",
  "Engine",
  "EngineLifecycleSupport",
  "EngineVersion",
  "KmsKeyId",
  "MasterUsername",
  "NetworkType",
  "Port",
  "PreferredBackupWindow",
  "StorageEncrypted",
  "VpcSecurityGroupIds",
] as const;

const names = [
  ...sharedWithMembers,
  "AllocatedStorage",
  "AutoMinorVersionUpgrade",
  "AvailabilityZones",
  "AwsBackupRecoveryPointArn",
  "BacktrackWindow",
  "CACertificateIdentifier",
  "CharacterSetName",
  "ClusterScalabilityType",
  "CopyTagsToSnapshot",
  "DatabaseInsightsMode",
  "DatabaseName",
  "DBClusterIdentifier",
  "DBClusterInstanceClass",
  "DBClusterParameterGroupName",
  "DBSystemId",
  "DeletionProtection",
  "Domain",
  "DomainIAMRoleName",
  "EnableGlobalWriteForwarding",
  "EnableHttpEndpoint",
  "EnableInternetAccessGateway",
  "EnableLimitlessDatabase",
  "EnableLocalWriteForwarding",
  "EnablePerformanceInsights",
  "EnableVPCNetworking",
  "EngineMode",
  "Iops",
  "ManageMasterUserPassword",
  "MasterUserAuthenticationType",
  "MasterUserSecretKmsKeyId",
  "MonitoringInterval",
  "MonitoringRoleArn",
  "OptionGroupName",
  "PerformanceInsightsKMSKeyId",
  "PerformanceInsightsRetentionPeriod",
  "PreferredMaintenanceWindow",
  "PubliclyAccessible",
  "RdsCustomClusterConfiguration",
  "ScalingConfiguration",
  "ServerlessV2ScalingConfiguration",
  "StorageType",
] as const;

type Members = CreateDBClusterMessage & Pick<ModifyDBClusterMessage, "AwsBackupRecoveryPointArn">;
export type ClusterChanges = Partial<Pick<Members, (typeof names)[number]>>;

/** A cluster's configuration, under CreateDBCluster's names. */
export type ClusterSettings = Checked<
  ClusterChanges,
  "DBClusterIdentifier" | "Engine" | "EngineVersion" | "StorageType"
>;

export function settingsOfMembers(cluster: ClusterSettings): Changes {
  const { AllocatedStorage, DatabaseName: DBName, StorageType } = cluster;
  return { ...pick(cluster, sharedWithMembers), AllocatedStorage, DBName, StorageType };
}

/** The settings in a request, spelt as AWS reports them. */
export function requestedClusterSettings(scope: Scope, input: ClusterChanges): ClusterChanges {
  const requested = pick(input, names);
  for (const name of names) if (requested[name] === "") requested[name] = undefined;
  for (const name of ["DBClusterParameterGroupName", "DBSubnetGroupName", "Engine"] as const) {
    requested[name] = requested[name]?.toLowerCase();
  }
  for (const name of ["PreferredBackupWindow", "PreferredMaintenanceWindow"] as const) {
    requested[name] = speltWindow(requested[name]);
  }
  for (const name of ["KmsKeyId", "MasterUserSecretKmsKeyId", "PerformanceInsightsKMSKeyId"] as const) {
    requested[name] &&= keyArn(scope, requested[name]);
  }
  const groups = requested.VpcSecurityGroupIds;
  return given({ ...requested, VpcSecurityGroupIds: groups?.length ? groups.toSorted() : undefined });
}

/** Fills in what AWS does, and drops the pause from a range that does not reach zero. */
export function resolveScaling(settings: ClusterChanges): ClusterChanges {
  const { EngineMode, ScalingConfiguration: first, ServerlessV2ScalingConfiguration: second } = settings;
  if (EngineMode === "serverless") {
    if (second !== undefined) throw invalidCombination("Serverless v2 scaling needs the provisioned engine mode.");
    const scaling = {
      AutoPause: true,
      MinCapacity: 2,
      MaxCapacity: 16,
      SecondsBeforeTimeout: 300,
      SecondsUntilAutoPause: 300,
      TimeoutAction: "RollbackCapacityChange",
      ...first,
    };
    if (scaling.MinCapacity > scaling.MaxCapacity) throw invalidValue("MinCapacity is above MaxCapacity.");
    return { ScalingConfiguration: scaling };
  }
  if (second === undefined) return { ScalingConfiguration: undefined };
  const { MinCapacity: least = NaN, MaxCapacity: most = NaN, SecondsUntilAutoPause: pause = 300 } = second;
  if (
    ![least, most].every((units) => Number.isInteger(units * 2)) ||
    least < 0 ||
    least > most ||
    most < 1 ||
    most > 256
  ) {
    throw invalidValue("Serverless v2 capacity is a range within 0 to 256, in halves, that reaches at least 1.");
  }
  if (pause < 300 || pause > 86_400) throw invalidValue("SecondsUntilAutoPause must be from 300 to 86400.");
  return {
    ScalingConfiguration: undefined,
    ServerlessV2ScalingConfiguration: { ...second, SecondsUntilAutoPause: least === 0 ? pause : undefined },
  };
}

function checkStorage(requested: ClusterChanges, result: ClusterSettings): void {
  const aurora = isAurora(result.Engine);
  if (!(aurora ? ["aurora", "aurora-iopt1"] : ["io1", "io2", "gp3"]).includes(result.StorageType)) {
    throw invalidValue(`${result.Engine} clusters cannot use ${result.StorageType} storage.`);
  }
  if (aurora) {
    const misplaced = (["AllocatedStorage", "DBClusterInstanceClass", "Iops"] as const).find((name) => requested[name]);
    if (misplaced !== undefined) throw invalidCombination(`${misplaced} does not apply to Aurora.`);
  } else if (
    !result.DBClusterInstanceClass ||
    !result.AllocatedStorage ||
    (result.StorageType !== "gp3" && !result.Iops)
  ) {
    throw invalidCombination("A Multi-AZ cluster needs an instance class, a size and, for io1 or io2, Iops.");
  }
}

/** The rules that creating and modifying share. `result` is what the cluster would become. */
export function checkClusterSettings(requested: ClusterChanges, result: ClusterSettings): void {
  checkSharedSettings(requested, result);
  checkStorage(requested, result);
  const { BacktrackWindow = 0, EngineMode = "" } = result;
  if (result.BackupRetentionPeriod === 0) throw invalidValue("A cluster keeps backups for at least one day.");
  if (!["provisioned", "serverless", "parallelquery", "global"].includes(EngineMode)) {
    throw invalidValue(`Invalid engine mode: ${EngineMode}`);
  }
  if (requested.ScalingConfiguration !== undefined && EngineMode !== "serverless") {
    throw invalidCombination("ScalingConfiguration needs the serverless engine mode.");
  }
  if (BacktrackWindow < 0 || BacktrackWindow > 259_200) throw invalidValue("BacktrackWindow must be from 0 to 259200.");
  if (requested.BacktrackWindow !== undefined && !["aurora", "aurora-mysql"].includes(result.Engine)) {
    throw invalidValue("Only Aurora MySQL can backtrack.");
  }
}
