import type {
  CreateDBInstanceReadReplicaMessage,
  CreateDBInstanceResult,
  RestoreDBInstanceFromDBSnapshotMessage,
  RestoreDBInstanceToPointInTimeMessage,
  Tag,
} from "@aws-sdk/client-rds";
import { AwsError, notImplemented, omit, pick, type Tags } from "@hawser/stand-in";
import { checkCopySize, checkReplicaGroups, checkRestore } from "./copy-rules.ts";
import { engineFacts } from "./engines.ts";
import { invalidCombination, invalidState, invalidValue } from "./errors.ts";
import { launch } from "./instance-create.ts";
import { type Changes, domainSettings, requestedSettings, type Settings } from "./settings.ts";
import { type Instance, type RdsState, requireAvailable } from "./state.ts";
import { withTagList } from "./tag-list.ts";

const placement = ["DBParameterGroupName", "DBSubnetGroupName", "PubliclyAccessible", "VpcSecurityGroupIds"] as const;

/** Where the call is silent, a copy gets the default for these and its source's value for all else. */
const notInherited = [
  ...placement,
  ...domainSettings,
  "AvailabilityZone",
  "AwsBackupRecoveryPointArn",
  "CopyTagsToSnapshot",
  "DeletionProtection",
  "EnableCloudwatchLogsExports",
  "EnableIAMDatabaseAuthentication",
  "ManageMasterUserPassword",
  "MasterUserSecretKmsKeyId",
  "MultiAZ",
  "OptionGroupName",
  "ReplicaMode",
] as const;

function inherit(source: Settings, requested: Changes, useDefaultProcessor: boolean | undefined): Changes {
  const { AllocatedStorage: size = source.AllocatedStorage, Engine = source.Engine } = requested;
  checkCopySize(source, requested);
  if (size < source.AllocatedStorage) throw invalidValue("AllocatedStorage cannot be less than the source's.");
  if (engineFacts(Engine) !== engineFacts(source.Engine)) {
    throw invalidCombination(`${source.Engine} cannot be restored as ${Engine}.`);
  }
  const inherited: Changes = omit(source, notInherited);
  if (useDefaultProcessor) inherited.ProcessorFeatures = undefined;
  if ((source.MaxAllocatedStorage ?? size) < size) inherited.MaxAllocatedStorage = undefined;
  return inherited;
}

/** A restore takes its source's tags only when it brings none. */
export function restoredTags({ scope }: RdsState, source: Tags, requested: Tag[] = []): Tags {
  const inherits = requested.length === 0 || scope.account.options.restoresAlwaysInheritTags === true;
  return withTagList(inherits ? source : {}, requested);
}

export function createReplica(
  rds: RdsState,
  input: CreateDBInstanceReadReplicaMessage,
): Promise<CreateDBInstanceResult> {
  const { SourceDBInstanceIdentifier: sourceName } = input;
  if (input.SourceDBClusterIdentifier !== undefined) throw notImplemented("replicas of a DB cluster");
  if (sourceName === undefined) throw invalidCombination("A replica needs a source.");
  const source = rds.homeOf(sourceName).instance(sourceName);
  requireAvailable(source);
  if (source.settings.BackupRetentionPeriod === 0) throw invalidState("The source has no automated backups.");
  const requested = requestedSettings(rds.scope, input);
  const sameRegion = source.region === rds.scope.region;
  checkReplicaGroups(source.settings, sameRegion, input);
  if (!sameRegion && source.settings.StorageEncrypted && requested.KmsKeyId === undefined) {
    throw invalidCombination("An encrypted replica in another region needs a KmsKeyId.");
  }
  return launch(rds, {
    requested,
    inherited: {
      ...inherit(source.settings, requested, input.UseDefaultProcessorFeatures),
      ...(sameRegion && pick(source.settings, placement)),
      BackupRetentionPeriod: 0,
    },
    password: source.password,
    tags: withTagList({}, input.Tags),
    replicaOf: source,
  });
}

export function restoreFromSnapshot(
  rds: RdsState,
  input: RestoreDBInstanceFromDBSnapshotMessage,
): Promise<CreateDBInstanceResult> {
  if (input.DBClusterSnapshotIdentifier !== undefined) throw notImplemented("restores of a DB cluster snapshot");
  if (input.DBSnapshotIdentifier === undefined) throw invalidCombination("A restore needs a snapshot.");
  const { source, tags } = rds.snapshots.idle(input.DBSnapshotIdentifier);
  const requested = requestedSettings(rds.scope, input);
  checkRestore(source.settings, requested);
  return launch(rds, {
    requested,
    inherited: inherit(source.settings, requested, input.UseDefaultProcessorFeatures),
    password: source.password,
    tags: restoredTags(rds, { ...source.tags, ...tags }, input.Tags),
  });
}

function pointInTimeSource(rds: RdsState, input: RestoreDBInstanceToPointInTimeMessage): Instance {
  const { SourceDBInstanceIdentifier: name, SourceDbiResourceId: id, SourceDBInstanceAutomatedBackupsArn: arn } = input;
  if ([name, id, arn].filter((each) => each !== undefined).length !== 1) {
    throw invalidCombination("A restore needs exactly one source.");
  }
  if (name !== undefined) return rds.instance(name);
  if (arn !== undefined) return rds.replicatedBackups.find(arn).source;
  const source = rds.instances().find(({ resourceId }) => resourceId === id);
  if (source === undefined) throw new AwsError("DBInstanceNotFoundFault", "No instance has that resource id.");
  return source;
}

export function checkRestoreTime(time: Date | undefined, created: Date | undefined): void {
  // Restore times come in whole seconds.
  const earliest = (created?.getTime() ?? 0) - 1000;
  if (time !== undefined && (time.getTime() < earliest || time.getTime() > Date.now())) {
    throw new AwsError("InvalidRestoreFault", "The restore time is outside the source's backups.");
  }
}

export function restoreToPointInTime(
  rds: RdsState,
  input: RestoreDBInstanceToPointInTimeMessage,
): Promise<CreateDBInstanceResult> {
  const { RestoreTime: time, UseLatestRestorableTime: latest = false } = input;
  if (latest === (time !== undefined)) throw invalidCombination("Give either RestoreTime or UseLatestRestorableTime.");
  const source = pointInTimeSource(rds, input);
  // Replicated backups outlive their instance.
  if (input.SourceDBInstanceAutomatedBackupsArn === undefined) requireAvailable(source);
  if (source.settings.BackupRetentionPeriod === 0) {
    throw new AwsError("PointInTimeRestoreNotEnabledFault", "The source has no automated backups.");
  }
  checkRestoreTime(time, source.base.InstanceCreateTime);
  const requested = requestedSettings(rds.scope, { ...input, DBInstanceIdentifier: input.TargetDBInstanceIdentifier });
  checkRestore(source.settings, requested);
  return launch(rds, {
    requested,
    inherited: inherit(source.settings, requested, input.UseDefaultProcessorFeatures),
    password: source.password,
    tags: restoredTags(rds, source.tags, input.Tags),
  });
}
