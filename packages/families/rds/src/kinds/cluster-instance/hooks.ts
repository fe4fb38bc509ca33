import type { DBCluster } from "@aws-sdk/client-rds";
import type { Context, Hooks, ResourceContext } from "@hawser/binding";
import { type Fields, InProgress, Refusal } from "@hawser/runtime";
import type { ClusterInstanceTypes } from "../../../generated/cluster-instance.types.ts";
import { groupsAwaitingReboot, membersAwaitingReboot } from "../../database/progress.ts";

type Read = ResourceContext<ClusterInstanceTypes>;

/** An instance, with what only its cluster says of it. */
type Member = ClusterInstanceTypes["resource"] & { isWriter?: boolean; clusterGroupAwaitingReboot?: string };

async function clusterOf({ call }: Context<ClusterInstanceTypes>, instance: Member): Promise<DBCluster> {
  const { DBClusterIdentifier: name } = instance;
  if (name === undefined) return {};
  // With a filter, a cluster that has just gone is no error.
  const { DBClusters } = await call("DescribeDBClusters", { Filters: [{ Name: "db-cluster-id", Values: [name] }] });
  return DBClusters?.[0] ?? {};
}

export const readAsMember: NonNullable<Hooks<ClusterInstanceTypes>["read"]> = async (context, _id, standard) => {
  const instance = await standard();
  if (!instance) return undefined;
  const { DBInstanceIdentifier: name = "" } = instance;
  const cluster = await clusterOf(context, instance);
  return {
    ...instance,
    isWriter: cluster.DBClusterMembers?.find((each) => each.DBInstanceIdentifier === name)?.IsClusterWriter,
    ...(membersAwaitingReboot(cluster).includes(name) && {
      clusterGroupAwaitingReboot: cluster.DBClusterParameterGroup,
    }),
  } satisfies Member;
};

export const isWriter = ({ resource }: { resource: Member }): boolean | undefined => resource.isWriter;

export function awaitingReboot(context: { resource: Member }): string[] {
  const { clusterGroupAwaitingReboot: group } = context.resource;
  return [...groupsAwaitingReboot(context), ...(group === undefined ? [] : [`cluster parameter group ${group}`])];
}

/** AWS keeps the last instance of a replica cluster, unless that is a global cluster's secondary. */
export async function promoteBeforeLastInstance(context: Read): Promise<Fields> {
  const cluster = await clusterOf(context, context.resource);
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
