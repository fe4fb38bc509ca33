import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Checked, type Mend } from "@hawser/stand-in";
import { takeClusterSnapshot } from "./cluster-snapshots.ts";
import { viewCluster } from "./cluster-view.ts";
import { isAurora } from "./engines.ts";
import { invalidCombination } from "./errors.ts";
import { globalClusterOf } from "./global-membership.ts";
import { discardInstance } from "./instance-lifecycle.ts";
import { asRead } from "./stale-reads.ts";
import { type RdsState, statusOf } from "./state.ts";

interface Named {
  DBClusterIdentifier: string;
}

function describeClusters(rds: RdsState, input: sdk.DescribeDBClustersMessage): sdk.DBClusterMessage {
  const { items, next } = rds.clusters.page(input.DBClusterIdentifier, input, {
    "db-cluster-id": (cluster) => [cluster.name, rds.clusters.arn(cluster)],
    "db-cluster-resource-id": ({ resourceId }) => [resourceId],
    domain: ({ settings }) => [settings.Domain],
    engine: ({ settings }) => [settings.Engine],
  });
  return { DBClusters: items.map((cluster) => asRead(cluster, viewCluster(rds, cluster))), Marker: next };
}

async function deleteCluster(
  rds: RdsState,
  input: Checked<sdk.DeleteDBClusterMessage, "DBClusterIdentifier">,
): Promise<sdk.DeleteDBClusterResult> {
  const { SkipFinalSnapshot: skip = false, FinalDBSnapshotIdentifier: finalSnapshot } = input;
  const { clusters } = rds;
  const cluster = clusters.find(input.DBClusterIdentifier);
  if (cluster.operation?.status === "deleting") throw clusters.wrongState("The cluster is already being deleted.");
  if (cluster.settings.DeletionProtection) {
    // Terraform looks for these words.
    throw invalidCombination("The cluster is protected: disable deletion protection first.");
  }
  if (skip === (finalSnapshot !== undefined))
    throw invalidCombination("Give either SkipFinalSnapshot or a FinalDBSnapshotIdentifier.");
  if (globalClusterOf(rds, cluster) !== undefined)
    throw clusters.wrongState("The cluster is a part of a global cluster.");
  const members = rds.membersOf(cluster).filter((member) => statusOf(member) !== "deleting");
  if (members.length > 0 && !input.DeleteDBInstances) throw clusters.wrongState("The cluster still has instances.");
  if (finalSnapshot !== undefined) takeClusterSnapshot(rds, cluster.name, finalSnapshot);
  for (const member of members) await discardInstance(rds, member);
  await rds.moto.deleteDBCluster({ DBClusterIdentifier: cluster.resourceId.toLowerCase(), SkipFinalSnapshot: true });
  cluster.applying = cluster.deferred = {};
  cluster.nextPassword = cluster.stale = undefined;
  rds.clusterEndpoints.removeWhere((endpoint) => endpoint.cluster === cluster);
  rds.release(cluster);
  return { DBCluster: viewCluster(rds, clusters.beginDeleting(cluster)) };
}

function promoteCluster(rds: RdsState, input: Named): sdk.PromoteReadReplicaDBClusterResult {
  const cluster = rds.runningCluster(input.DBClusterIdentifier);
  if (cluster.replicationSource === undefined || globalClusterOf(rds, cluster) !== undefined) {
    throw rds.clusters.wrongState("The cluster is not a read replica.");
  }
  cluster.replicationSource = undefined;
  return { DBCluster: viewCluster(rds, rds.clusters.begin(cluster, "promoting", "instanceModifying")) };
}

function switchPower(rds: RdsState, input: Named, stopped: boolean): sdk.StopDBClusterResult {
  const cluster = rds.clusters.idle(input.DBClusterIdentifier);
  if (Boolean(cluster.stopped) === stopped) throw rds.clusters.wrongState("The cluster is already in that state.");
  const status = stopped ? "stopping" : "starting";
  for (const member of rds.membersOf(cluster)) {
    if (statusOf(member) === "deleting") continue;
    member.stopped = stopped;
    rds.begin(member, status, "instanceModifying", member.operation?.applying);
  }
  cluster.stopped = stopped;
  const before = stopped ? "available" : "stopped";
  rds.clusters.begin(cluster, status, "instanceModifying", undefined, before);
  return { DBCluster: { ...viewCluster(rds, cluster), Status: before } };
}

function switchHttpEndpoint(rds: RdsState, ResourceArn: string, enabled: boolean): sdk.EnableHttpEndpointResponse {
  const cluster = ResourceArn.startsWith("arn:") ? rds.clusters.get(ResourceArn) : undefined;
  if (cluster === undefined) throw new AwsError("ResourceNotFoundFault", `${ResourceArn} not found.`);
  const { Engine, EngineMode } = cluster.settings;
  if (cluster.operation !== undefined || EngineMode === "serverless" || !isAurora(Engine)) {
    throw new AwsError("InvalidResourceStateFault", "This takes an available, provisioned Aurora cluster.");
  }
  cluster.settings = { ...cluster.settings, EnableHttpEndpoint: enabled };
  return { ResourceArn, HttpEndpointEnabled: enabled };
}

export const clusterLifecycleMends: Record<string, Mend<RdsState>> = {
  DescribeDBClusters: describeClusters,
  DeleteDBCluster: deleteCluster,
  PromoteReadReplicaDBCluster: promoteCluster,
  StartDBCluster: (rds, input: Named) => switchPower(rds, input, false),
  StopDBCluster: (rds, input: Named) => switchPower(rds, input, true),
  EnableHttpEndpoint: (rds, input: { ResourceArn: string }) => switchHttpEndpoint(rds, input.ResourceArn, true),
  DisableHttpEndpoint: (rds, input: { ResourceArn: string }) => switchHttpEndpoint(rds, input.ResourceArn, false),
};
