import type { ModifyDBClusterMessage, ModifyDBClusterResult } from "@aws-sdk/client-rds";
import { type Checked, omit } from "@hawser/stand-in";
import {
  checkClusterSettings,
  type ClusterChanges,
  requestedClusterSettings,
  resolveScaling,
} from "./cluster-settings.ts";
import { clusterParameterGroupOf, viewCluster } from "./cluster-view.ts";
import { majorVersion, upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidCombination } from "./errors.ts";
import { globalClusterOf } from "./global-membership.ts";
import { requireClusterGroups, requireParameterGroup } from "./group-use.ts";
import { changedLogTypes, checkCredentials, differences } from "./instance-modify.ts";
import { checkModify } from "./modify-rules.ts";
import { goStale } from "./stale-reads.ts";
import type { Cluster, RdsState } from "./state.ts";
import { resolveWindows } from "./windows.ts";

type Name = keyof ClusterChanges;
type Request = Checked<ModifyDBClusterMessage, "DBClusterIdentifier">;

/** Without ApplyImmediately these wait for the maintenance window. */
const deferrable: Name[] = [
  "AllocatedStorage",
  "CACertificateIdentifier",
  "DBClusterIdentifier",
  "EnableIAMDatabaseAuthentication",
  "EngineVersion",
  "Iops",
  "StorageType",
];

/** Changing only these leaves the cluster available. */
const bookkeeping: Name[] = [
  "BackupRetentionPeriod",
  "CopyTagsToSnapshot",
  "DeletionProtection",
  "PreferredBackupWindow",
  "PreferredMaintenanceWindow",
];

function requestedChanges(rds: RdsState, cluster: Cluster, input: Request): ClusterChanges {
  const { NewDBClusterIdentifier: newName, CloudwatchLogsExportConfiguration: logs } = input;
  const { Engine, EngineVersion, ...current } = cluster.settings;
  const requested = requestedClusterSettings(rds.scope, {
    ...input,
    DBClusterIdentifier: newName === undefined ? undefined : checkedIdentifier(newName),
    EngineVersion:
      input.EngineVersion &&
      upgradedVersion(Engine, EngineVersion, input.EngineVersion, input.AllowMajorVersionUpgrade === true),
    EnableCloudwatchLogsExports: logs && changedLogTypes(current.EnableCloudwatchLogsExports, logs),
    // This switch reaches only serverless v1; the others have EnableHttpEndpoint.
    EnableHttpEndpoint: current.EngineMode === "serverless" ? input.EnableHttpEndpoint : undefined,
  });
  for (const name of ["ScalingConfiguration", "ServerlessV2ScalingConfiguration"] as const) {
    if (requested[name] !== undefined) requested[name] = { ...current[name], ...requested[name] };
  }
  if (requested.DBClusterParameterGroupName === clusterParameterGroupOf(cluster))
    delete requested.DBClusterParameterGroupName;
  if (requested.Domain === "none") requested.Domain = requested.DomainIAMRoleName = undefined;
  if ((requested.AllocatedStorage ?? Infinity) < (current.AllocatedStorage ?? 0)) {
    throw invalidCombination("Allocated storage cannot be reduced.");
  }
  if ((requested.EngineMode ?? current.EngineMode) !== current.EngineMode && !input.AllowEngineModeChange) {
    throw invalidCombination("Changing the engine mode needs AllowEngineModeChange.");
  }
  return requested;
}

function statusWhileApplying(changes: ClusterChanges): string {
  if (changes.DBClusterIdentifier !== undefined) return "renaming";
  return changes.EngineVersion === undefined ? "modifying" : "upgrading";
}

export function beginApplying(
  rds: RdsState,
  cluster: Cluster,
  changes: ClusterChanges,
  status = statusWhileApplying(changes),
  statusBefore?: string,
): void {
  cluster.applying = changes;
  const finish = (): void => {
    cluster.settings = { ...cluster.settings, ...changes };
    cluster.name = cluster.settings.DBClusterIdentifier;
    cluster.applying = {};
    cluster.password = cluster.nextPassword ?? cluster.password;
    cluster.nextPassword = undefined;
  };
  rds.clusters.begin(cluster, status, "instanceModifying", finish, statusBefore);
}

export function modifyCluster(rds: RdsState, input: Request): ModifyDBClusterResult {
  const cluster = rds.runningCluster(input.DBClusterIdentifier);
  const current = cluster.settings;
  const planned = { ...current, ...cluster.deferred };
  const requested = requestedChanges(rds, cluster, input);
  const chosen = { ...planned, ...requested };
  const wanted = { ...chosen, ...resolveWindows(chosen), ...resolveScaling(chosen) };
  checkClusterSettings(requested, wanted);
  checkModify(rds.scope, current, requested);
  checkCredentials(current, wanted, input);
  requireClusterGroups(rds, wanted);
  if (![current, planned].some((each) => each.DBClusterIdentifier === wanted.DBClusterIdentifier)) {
    rds.requireFreeClusterIdentifier(wanted.DBClusterIdentifier);
  }
  const major =
    majorVersion(wanted.Engine, wanted.EngineVersion) !== majorVersion(current.Engine, current.EngineVersion);
  if (major && globalClusterOf(rds, cluster) !== undefined) {
    throw invalidCombination("A member of a global cluster changes major version through ModifyGlobalCluster.");
  }
  const membersGroup = input.DBInstanceParameterGroupName?.toLowerCase();
  if (membersGroup) {
    requireParameterGroup(rds.parameterGroups, membersGroup, wanted);
    // Only a major upgrade hands the group to the members.
    if (major)
      for (const member of rds.membersOf(cluster))
        member.settings = { ...member.settings, DBParameterGroupName: membersGroup };
  }

  const changed = differences(current, wanted);
  const valuesOf = (names: Name[]): ClusterChanges => Object.fromEntries(names.map((name) => [name, wanted[name]]));
  const slow = valuesOf(changed.filter((name) => deferrable.includes(name)));
  const atOnce = omit(valuesOf(changed), deferrable);
  const applying = input.ApplyImmediately ? slow : {};
  goStale(rds.scope, cluster, viewCluster(rds, cluster));
  if (changed.includes("DBClusterParameterGroupName")) {
    for (const member of rds.membersOf(cluster)) member.clusterParametersAwaitReboot = true;
  }
  cluster.settings = { ...current, ...atOnce };
  cluster.deferred = input.ApplyImmediately ? {} : slow;
  if (wanted.ManageMasterUserPassword) cluster.password = undefined;
  cluster.nextPassword = input.MasterUserPassword;
  if (Object.keys(omit({ ...atOnce, ...applying }, bookkeeping)).length > 0) {
    beginApplying(rds, cluster, applying, statusWhileApplying(applying), "available");
  } else if (input.MasterUserPassword !== undefined || input.RotateMasterUserPassword) {
    beginApplying(rds, cluster, {}, "resetting-master-credentials", "available");
  }
  return { DBCluster: { ...viewCluster(rds, cluster), Status: "available" } };
}

export function applyDeferredClusterChanges(rds: RdsState): void {
  for (const cluster of rds.clusters.all()) {
    if (cluster.operation !== undefined || cluster.stopped || Object.keys(cluster.deferred).length === 0) continue;
    beginApplying(rds, cluster, cluster.deferred);
    cluster.deferred = {};
  }
}
