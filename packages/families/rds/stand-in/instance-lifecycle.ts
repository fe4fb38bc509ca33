import type {
  DBInstanceMessage,
  DeleteDBInstanceMessage,
  DeleteDBInstanceResult,
  DescribeDBInstancesMessage,
  PromoteReadReplicaMessage,
  PromoteReadReplicaResult,
  RebootDBInstanceMessage,
  RebootDBInstanceResult,
  StartDBInstanceResult,
  StopDBInstanceMessage,
  StopDBInstanceResult,
} from "@aws-sdk/client-rds";
import { type Checked, given } from "@hawser/stand-in";
import { checkMemberDeletion } from "./cluster-members.ts";
import { invalidCombination, invalidState } from "./errors.ts";
import { instanceArn, otherZone, viewInstance } from "./instance-view.ts";
import { list } from "./listing.ts";
import { checkSettings } from "./settings.ts";
import { takeSnapshot } from "./snapshots.ts";
import { asRead, goStale } from "./stale-reads.ts";
import { type Instance, type RdsState, requireAvailable, statusOf } from "./state.ts";
import { resolveWindows, speltWindow } from "./windows.ts";

export function describeInstances(rds: RdsState, input: DescribeDBInstancesMessage): DBInstanceMessage {
  const candidates = input.DBInstanceIdentifier ? [rds.instance(input.DBInstanceIdentifier, "read")] : rds.instances();
  const { items, next } = list(candidates, ({ settings }) => settings.DBInstanceIdentifier, input, {
    "db-instance-id": (instance) => [instance.settings.DBInstanceIdentifier, instanceArn(rds.scope, instance)],
    "dbi-resource-id": ({ resourceId }) => [resourceId],
    "db-cluster-id": ({ cluster }) => (cluster ? [cluster.name, rds.clusters.arn(cluster)] : []),
    domain: ({ settings }) => [settings.Domain],
    engine: ({ settings }) => [settings.Engine],
  });
  return { DBInstances: items.map((instance) => asRead(instance, viewInstance(rds, instance))), Marker: next };
}

export function rebootInstance(
  rds: RdsState,
  input: Checked<RebootDBInstanceMessage, "DBInstanceIdentifier">,
): RebootDBInstanceResult {
  const instance = rds.instance(input.DBInstanceIdentifier);
  requireAvailable(instance);
  const { MultiAZ, AvailabilityZone } = instance.settings;
  if (input.ForceFailover && !MultiAZ) throw invalidCombination("Only a Multi-AZ instance can fail over.");
  goStale(rds.scope, instance, viewInstance(rds, instance));
  instance.parametersAwaitReboot = instance.clusterParametersAwaitReboot = false;
  const failover = input.ForceFailover ? { AvailabilityZone: otherZone(instance.region, AvailabilityZone) } : {};
  rds.begin(instance, "rebooting", "instanceModifying", failover);
  return { DBInstance: viewInstance(rds, instance) };
}

export function promoteReplica(
  rds: RdsState,
  input: Checked<PromoteReadReplicaMessage, "DBInstanceIdentifier">,
): PromoteReadReplicaResult {
  const instance = rds.instance(input.DBInstanceIdentifier);
  requireAvailable(instance);
  if (instance.replicaOf === undefined) throw invalidState("The instance is not a read replica.");
  const requested = given({
    BackupRetentionPeriod: input.BackupRetentionPeriod ?? 1,
    PreferredBackupWindow: speltWindow(input.PreferredBackupWindow),
  });
  const promoted = { ...instance.settings, ...requested };
  checkSettings(requested, { ...promoted, ...resolveWindows(promoted) });
  instance.replicaOf.replicas.delete(instance);
  instance.replicaOf = undefined;
  rds.begin(instance, "modifying", "instanceModifying", requested);
  return { DBInstance: viewInstance(rds, instance) };
}

export async function stopInstance(
  rds: RdsState,
  input: Checked<StopDBInstanceMessage, "DBInstanceIdentifier">,
): Promise<StopDBInstanceResult> {
  const instance = rds.instance(input.DBInstanceIdentifier);
  if (instance.cluster !== undefined) throw rds.clusters.wrongState("A member stops and starts with its cluster.");
  requireAvailable(instance);
  if (instance.replicaOf !== undefined || instance.replicas.size > 0)
    throw invalidState("Neither a replica nor its source can be stopped.");
  if (input.DBSnapshotIdentifier !== undefined) await takeSnapshot(rds, instance, input.DBSnapshotIdentifier);
  instance.stopped = true;
  rds.begin(instance, "stopping", "instanceModifying");
  return { DBInstance: viewInstance(rds, instance) };
}

export function startInstance(rds: RdsState, input: { DBInstanceIdentifier: string }): StartDBInstanceResult {
  const instance = rds.instance(input.DBInstanceIdentifier);
  if (instance.cluster !== undefined) throw rds.clusters.wrongState("A member stops and starts with its cluster.");
  if (statusOf(instance) !== "stopped") throw invalidState("The instance is not stopped.");
  instance.stopped = false;
  rds.begin(instance, "starting", "instanceModifying");
  return { DBInstance: viewInstance(rds, instance) };
}

export async function discardInstance(rds: RdsState, instance: Instance): Promise<void> {
  await rds.moto.deleteDBInstance({
    DBInstanceIdentifier: instance.base.DBInstanceIdentifier,
    SkipFinalSnapshot: true,
  });
  instance.deferred = {};
  instance.stale = undefined;
  rds.release(instance);
  rds.begin(instance, "deleting", "instanceDeleting");
}

export async function deleteInstance(
  rds: RdsState,
  input: Checked<DeleteDBInstanceMessage, "DBInstanceIdentifier">,
): Promise<DeleteDBInstanceResult> {
  const { SkipFinalSnapshot: skip = false, FinalDBSnapshotIdentifier: finalSnapshot } = input;
  const instance = rds.instance(input.DBInstanceIdentifier);
  if (statusOf(instance) === "deleting") throw invalidState("The instance is already being deleted.");
  if (instance.settings.DeletionProtection) throw invalidCombination("The instance has deletion protection.");
  if (instance.cluster !== undefined) {
    if (finalSnapshot !== undefined)
      throw invalidCombination("A final snapshot is taken of the cluster, not of a member.");
    checkMemberDeletion(rds, instance.cluster, instance);
  } else if (skip === (finalSnapshot !== undefined)) {
    throw invalidCombination("Give either SkipFinalSnapshot or a FinalDBSnapshotIdentifier.");
  }
  if (finalSnapshot !== undefined) {
    if (instance.replicaOf !== undefined) throw invalidCombination("A read replica cannot have a final snapshot.");
    await takeSnapshot(rds, instance, finalSnapshot);
  }
  await discardInstance(rds, instance);
  return { DBInstance: viewInstance(rds, instance) };
}
