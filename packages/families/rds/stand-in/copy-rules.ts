// Members that the calls for replicas and restores have, but that AWS takes only from some sources.
import type { CreateDBInstanceReadReplicaMessage } from "@aws-sdk/client-rds";
import { AwsError, type Call, partitionOf } from "@hawser/stand-in";
import type { ClusterChanges } from "./cluster-settings.ts";
import { invalidCombination, invalidValue } from "./errors.ts";
import type { Changes, Settings } from "./settings.ts";

export function checkReplicaGroups(
  { Engine }: Settings,
  sameRegion: boolean,
  input: CreateDBInstanceReadReplicaMessage,
): void {
  const takesParameterGroup = /^(oracle|db2)/.test(Engine) || (Engine === "mysql" && !sameRegion);
  if (input.DBParameterGroupName && !takesParameterGroup) {
    // Terraform looks for these words, and then asks again without the group.
    throw invalidCombination(
      `A parameter group can't be specified during Read Replica creation for the following DB engine: ${Engine}`,
    );
  }
  if (input.DBSubnetGroupName && !input.SourceDBInstanceIdentifier?.startsWith("arn:")) {
    throw new AwsError("DBSubnetGroupNotAllowedFault", "A replica takes a subnet group only if its source is an ARN.");
  }
}

export function checkCopySize({ Engine }: Settings, { AllocatedStorage }: Changes): void {
  if (AllocatedStorage !== undefined && Engine.includes("sqlserver")) {
    throw invalidCombination("A SQL Server replica or restore takes no AllocatedStorage.");
  }
}

export function checkRestore(source: Settings, requested: Changes): void {
  const { Engine, BackupRetentionPeriod } = { ...source, ...requested };
  if (requested.ManageMasterUserPassword && !Engine.includes("oracle")) {
    throw invalidCombination("A restore takes ManageMasterUserPassword only for Oracle.");
  }
  if (requested.MultiAZ && Engine.includes("sqlserver") && BackupRetentionPeriod === 0) {
    // Terraform looks for these words, and then asks again without MultiAZ.
    throw invalidValue("Mirroring cannot be applied to instances with backup retention set to zero.");
  }
}

const onlyForLimitless = [
  "EnablePerformanceInsights",
  "MonitoringInterval",
  "MonitoringRoleArn",
  "PerformanceInsightsKMSKeyId",
  "PerformanceInsightsRetentionPeriod",
] as const;

/** Even false and 0 are refused. */
export function checkClusterRestore(source: ClusterChanges, input: ClusterChanges): void {
  if (source.ClusterScalabilityType === "limitless" || source.EnableLimitlessDatabase) return;
  const refused = onlyForLimitless.find((name) => input[name] !== undefined);
  if (refused !== undefined) throw invalidCombination(`A restore takes ${refused} only from a Limitless cluster.`);
}

/** China cannot follow a URL into the commercial partition. The URL is never fetched. */
export function checkPresignedUrl({ region, input }: Call): void {
  const { PreSignedUrl: url } = input as { PreSignedUrl?: string };
  const host = URL.parse(url ?? "")?.hostname;
  if (partitionOf(region) === "aws-cn" && host?.endsWith(".amazonaws.com")) {
    throw invalidValue(`The PreSignedUrl is for ${host}, which is outside this partition.`);
  }
}
