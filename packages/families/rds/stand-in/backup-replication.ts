import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Mend } from "@hawser/stand-in";
import { invalidCombination, invalidState, invalidValue } from "./errors.ts";
import { instanceArn, latestBackup, replicationsOf } from "./instance-view.ts";
import { withShorthands } from "./listing.ts";
import { keyArn } from "./settings.ts";
import { type Instance, type RdsState, requireAvailable } from "./state.ts";
import { randomId, statusOr, type Stored } from "./store.ts";
import { tagList, withTagList } from "./tag-list.ts";

/** Stored in the destination region. */
export interface ReplicatedBackup extends Stored {
  source: Instance;
  retention: number;
  key: string | undefined;
  /** Replication has ended, and the backups are left. */
  retained: boolean;
}

type Result = sdk.StartDBInstanceAutomatedBackupsReplicationResult;

function view(rds: RdsState, backup: ReplicatedBackup): sdk.DBInstanceAutomatedBackup {
  const { source } = backup;
  return {
    ...source.settings,
    DBInstanceAutomatedBackupsArn: rds.replicatedBackups.arn(backup),
    DBInstanceArn: instanceArn(rds.scope, source),
    DbiResourceId: source.resourceId,
    Region: source.region,
    BackupRetentionPeriod: backup.retention,
    Encrypted: backup.key !== undefined,
    KmsKeyId: backup.key,
    InstanceCreateTime: source.base.InstanceCreateTime,
    RestoreWindow: { EarliestTime: backup.created, LatestTime: latestBackup(backup.created) },
    Status: backup.retained ? "retained" : statusOr(backup, "replicating"),
    TagList: tagList(backup.tags),
  };
}

function start(rds: RdsState, input: sdk.StartDBInstanceAutomatedBackupsReplicationMessage): Result {
  const { SourceDBInstanceArn: arn = "", KmsKeyId: key, BackupRetentionPeriod: retention = 7 } = input;
  const home = rds.homeOf(arn);
  if (home === rds) throw invalidValue("The source must be the ARN of an instance in another region.");
  const source = home.instance(arn);
  requireAvailable(source);
  if (source.cluster !== undefined || source.settings.BackupRetentionPeriod === 0)
    throw invalidState("The source has no automated backups of its own.");
  if (replicationsOf(rds, source).length > 0) throw invalidState("The source already replicates its backups.");
  if (retention < 1 || retention > 35) throw invalidValue("BackupRetentionPeriod must be from 1 to 35.");
  if (Boolean(key) !== source.settings.StorageEncrypted)
    throw invalidCombination("A KmsKeyId goes with an encrypted source, and only with one.");
  const backup = rds.replicatedBackups.add({
    name: randomId("ab", 40),
    source,
    retention,
    key: key && keyArn(rds.scope, key),
    retained: false,
    tags: withTagList({}, input.Tags),
  });
  return { DBInstanceAutomatedBackup: view(rds, rds.replicatedBackups.begin(backup, "pending", "instanceCreating")) };
}

function stop(rds: RdsState, { SourceDBInstanceArn: arn }: { SourceDBInstanceArn: string }): Result {
  const instance = rds.homeOf(arn).instance(arn);
  const backup = rds.replicatedBackups.all().find(({ source, retained }) => source === instance && !retained);
  // Terraform takes these words to mean that replication has stopped already.
  if (backup === undefined) throw invalidState("The instance is not replicating to the current region.");
  backup.retained = true;
  return { DBInstanceAutomatedBackup: view(rds, backup) };
}

function describe(
  rds: RdsState,
  input: sdk.DescribeDBInstanceAutomatedBackupsMessage,
): sdk.DBInstanceAutomatedBackupMessage {
  const listing = withShorthands(input, {
    "db-instance-id": input.DBInstanceIdentifier,
    "dbi-resource-id": input.DbiResourceId,
  });
  const { items, next } = rds.replicatedBackups.page(input.DBInstanceAutomatedBackupsArn, listing, {
    "db-instance-id": ({ source }) => [source.settings.DBInstanceIdentifier, instanceArn(rds.scope, source)],
    "dbi-resource-id": ({ source }) => [source.resourceId],
    status: (backup) => [view(rds, backup).Status],
  });
  if (items.length === 0 && (input.DBInstanceIdentifier ?? input.DbiResourceId) !== undefined) {
    throw new AwsError("DBInstanceAutomatedBackupNotFoundFault", "That instance has no replicated backups here.");
  }
  return { DBInstanceAutomatedBackups: items.map((backup) => view(rds, backup)), Marker: next };
}

export const backupReplicationMends: Record<string, Mend<RdsState>> = {
  StartDBInstanceAutomatedBackupsReplication: start,
  StopDBInstanceAutomatedBackupsReplication: stop,
  DescribeDBInstanceAutomatedBackups: describe,
  DeleteDBInstanceAutomatedBackup: (rds, input: sdk.DeleteDBInstanceAutomatedBackupMessage): Result => {
    const backups = rds.replicatedBackups;
    const ofInstance = backups.all().find(({ source }) => source.resourceId === input.DbiResourceId);
    const backup = ofInstance ?? backups.find(input.DBInstanceAutomatedBackupsArn ?? "");
    if (!backup.retained) throw backups.wrongState("The backups are still being replicated.");
    backups.remove(backup);
    return { DBInstanceAutomatedBackup: { ...view(rds, backup), Status: "deleting" } };
  },
};
