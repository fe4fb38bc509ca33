import type { DBCluster } from "@aws-sdk/client-rds";
import type { ResourceContext } from "@hawser/binding";
import { type Fields, InProgress, Refusal } from "@hawser/runtime";
import type { ClusterInstanceTypes } from "../../generated/cluster-instance.types.ts";

type Read = ResourceContext<ClusterInstanceTypes>;

async function clusterOf({ call, resource: { DBClusterIdentifier: name } }: Read): Promise<DBCluster | undefined> {
  if (name === undefined) return undefined;
  // With a filter, a cluster that has just gone is no error.
  const { DBClusters } = await call("DescribeDBClusters", { Filters: [{ Name: "db-cluster-id", Values: [name] }] });
  return DBClusters?.[0];
}

/** Only the cluster says which of its instances writes. */
export async function isWriter(context: Read): Promise<boolean | undefined> {
  const members = (await clusterOf(context))?.DBClusterMembers;
  return members?.find((each) => each.DBInstanceIdentifier === context.resource.DBInstanceIdentifier)?.IsClusterWriter;
}

/** AWS keeps the last instance of a replica cluster, unless that is a global cluster's secondary. */
export async function promoteBeforeLastInstance(context: Read): Promise<Fields> {
  const cluster = (await clusterOf(context)) ?? {};
  const { DBClusterIdentifier = "" } = cluster;
  const isReplica = cluster.ReplicationSourceIdentifier !== undefined && cluster.GlobalClusterIdentifier === undefined;
  if (cluster.Status !== "promoting") {
    if (!isReplica || cluster.DBClusterMembers?.length !== 1) return {};
    if (context.spec.forceDestroy !== true) {
      throw new Refusal(
        `this is the last instance of replica cluster ${DBClusterIdentifier}; promote that, or set forceDestroy to true`,
      );
    }
    await context.call("PromoteReadReplicaDBCluster", { DBClusterIdentifier });
  }
  throw new InProgress(`cluster ${DBClusterIdentifier} to be promoted`);
}
