import type { Context, ResourceContext } from "@hawser/binding";
import { type Fields, InProgress } from "@hawser/runtime";
import type { ClusterCapacityProvidersTypes as Types } from "../../../generated/cluster-capacity-providers.types.ts";

type Cluster = Types["resource"];

/** A deleted cluster stays readable, as INACTIVE. */
export async function readLiveCluster(
  { place }: Context<Types>,
  _id: string,
  standard: (input: Fields) => Promise<Cluster | undefined>,
): Promise<Cluster | undefined> {
  const cluster = await standard({ clusters: [place.clusterName] });
  return cluster?.status === "INACTIVE" ? undefined : cluster;
}

/** AWS takes one change of a cluster's providers at a time. */
export function detachAll({ resource }: ResourceContext<Types>): Fields | "keep" {
  if (!resource.capacityProviders?.length && !resource.defaultCapacityProviderStrategy?.length) return "keep";
  if (resource.attachmentsStatus === "UPDATE_IN_PROGRESS") throw new InProgress("the cluster's last change to finish");
  return { capacityProviders: [], defaultCapacityProviderStrategy: [] };
}
