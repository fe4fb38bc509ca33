import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Checked, fromMoto, omit, pick } from "@hawser/stand-in";
import {
  checkClusterSettings,
  type ClusterChanges,
  type ClusterSettings,
  requestedClusterSettings,
  resolveScaling,
} from "./cluster-settings.ts";
import { viewCluster } from "./cluster-view.ts";
import { checkClusterRestore } from "./copy-rules.ts";
import { engineFacts, fullVersion, isAurora, upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { checkJoining, findGlobalCluster, type GlobalCluster } from "./global-membership.ts";
import { requireClusterGroups } from "./group-use.ts";
import { checkRestoreTime, restoredTags } from "./instance-copy.ts";
import { checkNewCredentials } from "./instance-create.ts";
import { associateRole } from "./roles.ts";
import { defaultSecurityGroups } from "./settings.ts";
import type { Cluster, RdsState } from "./state.ts";
import { randomId } from "./store.ts";
import { withTagList } from "./tag-list.ts";
import { resolveWindows } from "./windows.ts";

type Result = Promise<sdk.CreateDBClusterResult>;

/** A restore takes only these from its source. */
const inheritedSettings = [
  "AllocatedStorage",
  "BackupRetentionPeriod",
  "ClusterScalabilityType",
  "DatabaseName",
  "DBClusterInstanceClass",
  "Engine",
  "EngineMode",
  "EngineVersion",
  "Iops",
  "KmsKeyId",
  "MasterUsername",
  "Port",
  "PreferredBackupWindow",
  "PreferredMaintenanceWindow",
  "StorageEncrypted",
  "StorageType",
] as const;

/** AWS spreads a cluster's storage over three zones, however few were asked for. */
function threeZones(region: string, chosen: string[] = []): string[] {
  if (chosen.length > 3 || chosen.some((zone) => !zone.startsWith(region))) {
    throw invalidValue(`A cluster takes up to three zones, all in ${region}.`);
  }
  return [...new Set([...chosen, ...["a", "b", "c"].map((letter) => region + letter)])].slice(0, 3).sort();
}

function withDefaults(region: string, chosen: ClusterChanges): ClusterSettings {
  const { Engine = "" } = chosen;
  const aurora = isAurora(Engine);
  if (!aurora && Engine !== "mysql" && Engine !== "postgres") throw invalidValue(`Invalid DB engine: ${Engine}`);
  return {
    AllocatedStorage: aurora ? 1 : undefined,
    AutoMinorVersionUpgrade: true,
    BackupRetentionPeriod: 1,
    CopyTagsToSnapshot: false,
    DatabaseInsightsMode: "standard",
    DBSubnetGroupName: "default",
    DeletionProtection: false,
    EnableHttpEndpoint: false,
    EnableIAMDatabaseAuthentication: false,
    EngineLifecycleSupport: "open-source-rds-extended-support",
    EngineMode: "provisioned",
    NetworkType: "IPV4",
    Port: engineFacts(Engine).port,
    StorageEncrypted: chosen.EngineMode === "serverless",
    StorageType: aurora ? "aurora" : "io1",
    VpcSecurityGroupIds: defaultSecurityGroups,
    ...chosen,
    ...resolveWindows(chosen),
    ...resolveScaling(chosen),
    AvailabilityZones: threeZones(region, chosen.AvailabilityZones),
    DBClusterIdentifier: checkedIdentifier(chosen.DBClusterIdentifier ?? ""),
    Engine,
    EngineVersion: fullVersion(Engine, chosen.EngineVersion),
  };
}

interface Launch extends Pick<Cluster, "password" | "tags" | "replicationSource"> {
  inherited?: ClusterChanges;
  global?: GlobalCluster;
}

async function launch(
  rds: RdsState,
  input: ClusterChanges & Pick<sdk.CreateDBClusterMessage, "AssociatedRoles">,
  { inherited, global, ...rest }: Launch,
): Result {
  const requested = requestedClusterSettings(rds.scope, input);
  const settings = withDefaults(rds.scope.region, { ...inherited, ...requested });
  checkClusterSettings(requested, settings);
  rds.requireFreeClusterIdentifier(settings.DBClusterIdentifier);
  requireClusterGroups(rds, settings);
  if (global !== undefined) checkJoining(rds, global, settings);
  const resourceId = `cluster${randomId("", 26).toUpperCase()}`;
  const created = await rds.moto.createDBCluster({
    ...pick(settings, ["BackupRetentionPeriod", "DatabaseName", "Port", "VpcSecurityGroupIds"]),
    // Under its resource id, since moto trips over the backups of an earlier namesake.
    DBClusterIdentifier: resourceId.toLowerCase(),
    Engine: settings.Engine.includes("postgres") ? "aurora-postgresql" : "aurora-mysql",
    // moto wants credentials even of a cluster that has none of its own.
    MasterUsername: settings.MasterUsername ?? "unused",
    MasterUserPassword: rest.password ?? resourceId,
  });
  const cluster = rds.clusters.add({
    ...rest,
    name: settings.DBClusterIdentifier,
    resourceId,
    base: pick(fromMoto(created.DBCluster), ["ClusterCreateTime", "HostedZoneId"]),
    settings,
    applying: {},
    deferred: {},
  });
  global?.members.push({ home: rds, cluster });
  for (const role of input.AssociatedRoles ?? []) associateRole(rds.clusterRoles, cluster, role);
  return { DBCluster: viewCluster(rds, rds.clusters.begin(cluster, "creating", "instanceCreating")) };
}

function replicationSourceOf(rds: RdsState, arn: string): { password?: string; settings: ClusterChanges } {
  if (!arn.startsWith("arn:")) throw invalidValue("ReplicationSourceIdentifier must be an ARN.");
  const home = rds.homeOf(arn);
  return arn.includes(":db:") ? home.instance(arn) : home.clusters.find(arn);
}

export function createCluster(rds: RdsState, input: Checked<sdk.CreateDBClusterMessage, "Engine">): Result {
  const { GlobalClusterIdentifier: globalName, ReplicationSourceIdentifier: sourceArn } = input;
  const global = globalName ? findGlobalCluster(rds, globalName) : undefined;
  const primary = global?.members[0];
  const source = sourceArn ? replicationSourceOf(rds, sourceArn) : primary?.cluster;
  if (source === undefined) checkNewCredentials(input);
  else if (
    primary !== undefined &&
    (input.MasterUsername ?? input.MasterUserPassword ?? input.DatabaseName) !== undefined
  ) {
    throw invalidCombination("A secondary cluster takes its user, password and database from the primary.");
  }
  return launch(rds, input, {
    inherited: {
      ...(global && pick(global.settings, ["DatabaseName", "EngineVersion", "StorageEncrypted"])),
      ...(source && pick(source.settings, ["DatabaseName", "MasterUsername"])),
      ...(primary && pick(primary.cluster.settings, ["EngineVersion"])),
    },
    global,
    password: source === undefined ? input.MasterUserPassword : source.password,
    replicationSource: primary ? primary.home.clusters.arn(primary.cluster) : sourceArn,
    tags: withTagList({}, input.Tags),
  });
}

export function restoreClusterFromS3(
  rds: RdsState,
  input: Checked<sdk.RestoreDBClusterFromS3Message, "Engine">,
): Result {
  if (input.Engine !== "aurora-mysql" || input.SourceEngine !== "mysql") {
    throw invalidValue("Only a MySQL backup can be restored from S3, and only as aurora-mysql.");
  }
  return createCluster(rds, input);
}

function inherit(source: ClusterChanges, input: ClusterChanges): ClusterChanges {
  checkClusterRestore(source, input);
  return { ...pick(source, inheritedSettings), ...(input.KmsKeyId && { StorageEncrypted: true }) };
}

export function restoreClusterFromSnapshot(
  rds: RdsState,
  input: Checked<sdk.RestoreDBClusterFromSnapshotMessage, "Engine" | "SnapshotIdentifier">,
): Result {
  const { SnapshotIdentifier: name, Engine, EngineVersion } = input;
  // The ARN of an instance's snapshot asks for a migration to Aurora.
  const migrating = name.includes(":snapshot:");
  const { source, tags } = migrating ? rds.snapshots.idle(name) : rds.clusterSnapshots.idle(name);
  const from = source.settings;
  const compatible = migrating ? isAurora(Engine) && Engine.includes(from.Engine) : Engine === from.Engine;
  if (!compatible) throw invalidCombination(`${from.Engine} cannot be restored as ${Engine}.`);
  if (!migrating && EngineVersion) upgradedVersion(Engine, from.EngineVersion, EngineVersion, true);
  const inherited = inherit(from, input);
  return launch(rds, input, {
    inherited: migrating
      ? omit(inherited, ["AllocatedStorage", "BackupRetentionPeriod", "EngineVersion", "Iops", "StorageType"])
      : inherited,
    password: source.password,
    tags: restoredTags(rds, tags, input.Tags),
  });
}

export function restoreClusterToPointInTime(rds: RdsState, input: sdk.RestoreDBClusterToPointInTimeMessage): Result {
  const { SourceDBClusterIdentifier: name, SourceDbClusterResourceId: id, RestoreToTime: time } = input;
  if ((name === undefined) === (id === undefined)) throw invalidCombination("A restore needs exactly one source.");
  const clone = input.RestoreType === "copy-on-write";
  if (time === undefined ? !input.UseLatestRestorableTime && !clone : input.UseLatestRestorableTime === true || clone) {
    throw invalidCombination("Give either RestoreToTime or UseLatestRestorableTime; a clone takes no time.");
  }
  const source =
    name === undefined ? rds.clusters.all().find((each) => each.resourceId === id) : rds.clusters.idle(name);
  if (source === undefined) throw new AwsError("DBClusterNotFoundFault", "No cluster has that resource id.");
  checkRestoreTime(time, source.created);
  return launch(rds, input, {
    inherited: inherit(source.settings, input),
    password: source.password,
    tags: restoredTags(rds, source.tags, input.Tags),
  });
}
