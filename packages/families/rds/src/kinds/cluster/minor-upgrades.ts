/** An Aurora cluster reports automatic minor upgrades as off while any of its instances has them off. */
import { exact, type Hooks, type Sides } from "@hawser/binding";
import type { ClusterTypes as Types } from "../../../generated/cluster.types.ts";
import { isAurora } from "../../database/engine.ts";

type Cluster = Types["resource"] & { optedOut?: string[] };

/** The instances are asked about only when they may be why the cluster is not as wanted. */
export const readWithOptOuts: NonNullable<Hooks<Types>["read"]> = async ({ call, spec }, _id, standard) => {
  const cluster = await standard();
  const mayBeDerived = cluster?.AutoMinorVersionUpgrade === false && isAurora(cluster.Engine);
  if (!mayBeDerived || !cluster.DBClusterMembers?.length || spec.autoMinorVersionUpgrade === false) return cluster;
  const Filters = [{ Name: "db-cluster-id", Values: [cluster.DBClusterIdentifier ?? ""] }];
  // A cluster has at most 16 instances, which is less than a page.
  const { DBInstances = [] } = await call("DescribeDBInstances", { Filters });
  const optedOut = DBInstances.filter(({ AutoMinorVersionUpgrade }) => AutoMinorVersionUpgrade === false);
  return { ...cluster, optedOut: optedOut.flatMap(({ DBInstanceIdentifier }) => DBInstanceIdentifier ?? []).sort() };
};

const optOutsOf = ({ optedOut = [] }: Cluster): string[] => optedOut;

/** The instance's word stands, with a notice. To enforce the cluster's would have the two undo each other. */
export const sameOrOverruled = exact(
  (want: unknown, have: unknown, { resource }: Sides<Types>): boolean =>
    want === have || optOutsOf(resource).length > 0,
);

export function overruledBy({ spec, resource }: Sides<Types>): string[] {
  const names = optOutsOf(resource).join(", ");
  if (spec.autoMinorVersionUpgrade !== true || names === "") return [];
  return [`autoMinorVersionUpgrade is true, but stays off for the cluster while it is false for ${names}`];
}
