import type { CreateDBInstanceMessage, ModifyDBInstanceMessage } from "@aws-sdk/client-rds";
import { arnIn, type Checked, given, pick, type Scope } from "@hawser/stand-in";
import { invalidCombination, invalidValue } from "./errors.ts";
import { speltWindow } from "./windows.ts";

/** The members for a directory that AWS manages, and those for one's own. */
export const directoryKinds = [
  ["Domain", "DomainIAMRoleName"],
  ["DomainAuthSecretArn", "DomainDnsIps", "DomainFqdn", "DomainOu"],
] as const;

export const domainSettings = [...directoryKinds[0], ...directoryKinds[1]] as const;

/** The request members that describe an instance, as opposed to steering one call. */
const names = [
  ...domainSettings,
  "AdditionalStorageVolumes",
  "AllocatedStorage",
  "AutoMinorVersionUpgrade",
  "AutomationMode",
  "AvailabilityZone",
  "AwsBackupRecoveryPointArn",
  "BackupRetentionPeriod",
  "BackupTarget",
  "CACertificateIdentifier",
  "CharacterSetName",
  "CopyTagsToSnapshot",
  "CustomIamInstanceProfile",
  "DatabaseInsightsMode",
  "DBCapacityReservationIdentifier",
  "DBInstanceClass",
  "DBInstanceIdentifier",
  "DBName",
  "DBParameterGroupName",
  "DBSecurityGroups",
  "DBSubnetGroupName",
  "DBSystemId",
  "DedicatedLogVolume",
  "DeletionProtection",
  "EnableCloudwatchLogsExports",
  "EnableCustomerOwnedIp",
  "EnableIAMDatabaseAuthentication",
  "EnablePerformanceInsights",
  "Engine",
  "EngineLifecycleSupport",
  "EngineVersion",
  "Iops",
  "KmsKeyId",
  "LicenseModel",
  "ManageMasterUserPassword",
  "MasterUserAuthenticationType",
  "MasterUsername",
  "MasterUserSecretKmsKeyId",
  "MaxAllocatedStorage",
  "MonitoringInterval",
  "MonitoringRoleArn",
  "MultiAZ",
  "MultiTenant",
  "NcharCharacterSetName",
  "NetworkType",
  "OptionGroupName",
  "PerformanceInsightsKMSKeyId",
  "PerformanceInsightsRetentionPeriod",
  "Port",
  "PreferredBackupWindow",
  "PreferredMaintenanceWindow",
  "ProcessorFeatures",
  "PromotionTier",
  "PubliclyAccessible",
  "ReplicaMode",
  "StorageEncrypted",
  "StorageThroughput",
  "StorageType",
  "TdeCredentialArn",
  "Timezone",
  "VpcSecurityGroupIds",
] as const;

type Members = CreateDBInstanceMessage &
  Pick<ModifyDBInstanceMessage, "AutomationMode" | "AwsBackupRecoveryPointArn" | "ReplicaMode">;

export type Changes = Partial<Pick<Members, (typeof names)[number]>>;

/** An instance's configuration, under CreateDBInstance's names. */
export type Settings = Checked<
  Changes,
  "AllocatedStorage" | "DBInstanceIdentifier" | "Engine" | "EngineVersion" | "StorageType"
>;

export const defaultSecurityGroups = ["sg-00000000000000000"];

export function keyArn(scope: Scope, key: string): string {
  if (key.startsWith("arn:")) return key;
  return arnIn(scope, "kms", key.startsWith("alias/") ? key : `key/${key}`);
}

/** The settings in a request, spelt as AWS reports them. */
export function requestedSettings(scope: Scope, input: Changes): Changes {
  const requested = pick(input, names);
  for (const name of names) if (requested[name] === "") requested[name] = undefined;
  const asArn = (key: string | undefined): string | undefined => key && keyArn(scope, key);
  return given({
    ...requested,
    DBParameterGroupName: requested.DBParameterGroupName?.toLowerCase(),
    DBSubnetGroupName: requested.DBSubnetGroupName?.toLowerCase(),
    Engine: requested.Engine?.toLowerCase(),
    OptionGroupName: requested.OptionGroupName?.toLowerCase(),
    PreferredBackupWindow: speltWindow(requested.PreferredBackupWindow),
    PreferredMaintenanceWindow: speltWindow(requested.PreferredMaintenanceWindow),
    KmsKeyId: asArn(requested.KmsKeyId),
    MasterUserSecretKmsKeyId: asArn(requested.MasterUserSecretKmsKeyId),
    PerformanceInsightsKMSKeyId: asArn(requested.PerformanceInsightsKMSKeyId),
    VpcSecurityGroupIds: requested.VpcSecurityGroupIds?.length ? requested.VpcSecurityGroupIds.toSorted() : undefined,
  });
}

/** The rules that creating and modifying share. `result` is what the instance would become. */
export function checkSettings(requested: Changes, result: Settings): void {
  if (!result.DBInstanceClass?.startsWith("db.")) throw invalidValue("DBInstanceClass is not an instance class.");
  if (directoryKinds.every((names) => names.some((name) => requested[name]?.length))) {
    throw invalidCombination("A call takes the members of a managed directory or of a self-managed one, not both.");
  }
  checkSharedSettings(requested, result);
}

/** The rules that hold for clusters too. */
export function checkSharedSettings(requested: Changes, result: Changes): void {
  const { BackupRetentionPeriod = 0, MonitoringInterval = 0, Port = 0 } = result;
  if (BackupRetentionPeriod < 0 || BackupRetentionPeriod > 35) {
    throw invalidValue("BackupRetentionPeriod must be from 0 to 35.");
  }
  if (Port < 1150 || Port > 65535) throw invalidValue("The port must be from 1150 to 65535.");
  if (![0, 1, 5, 10, 15, 30, 60].includes(MonitoringInterval)) throw invalidValue("MonitoringInterval is not valid.");
  if (MonitoringInterval === 0 ? requested.MonitoringRoleArn !== undefined : result.MonitoringRoleArn === undefined) {
    throw invalidCombination("MonitoringRoleArn and a MonitoringInterval above 0 go together.");
  }
  const { PerformanceInsightsRetentionPeriod: days = 7 } = requested;
  if (days !== 7 && days !== 731 && !(days % 31 === 0 && days >= 31 && days <= 23 * 31)) {
    throw invalidValue("PerformanceInsightsRetentionPeriod must be 7, 731, or 1 to 23 months of 31 days.");
  }
  const dependents = [
    ["KmsKeyId", "StorageEncrypted"],
    ["MasterUserSecretKmsKeyId", "ManageMasterUserPassword"],
    ["PerformanceInsightsKMSKeyId", "EnablePerformanceInsights"],
    ["PerformanceInsightsRetentionPeriod", "EnablePerformanceInsights"],
  ] as const;
  for (const [name, needed] of dependents) {
    if (requested[name] !== undefined && result[needed] !== true) throw invalidCombination(`${name} needs ${needed}.`);
  }
  if (requested.AvailabilityZone !== undefined && result.MultiAZ === true) {
    throw invalidCombination("A Multi-AZ instance cannot be given an AvailabilityZone.");
  }
}
