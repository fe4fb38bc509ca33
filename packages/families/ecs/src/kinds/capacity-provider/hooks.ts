/** ECS accepts a change to a capacity provider at once, and tells how it went only in `updateStatus`. */
import { AwsError } from "@hawser/aws";
import { pagesOf, type ResourceContext, type Sides, type UpdateContext } from "@hawser/binding";
import { type Fields, InProgress, type State } from "@hawser/runtime";
import type { CapacityProviderTypes as Types } from "../../../generated/capacity-provider.types.ts";

const STATES: Record<string, State> = {
  CREATE_IN_PROGRESS: "creating",
  CREATE_FAILED: "failed",
  UPDATE_IN_PROGRESS: "busy",
  DELETE_IN_PROGRESS: "deleting",
};

export const stateOfLastChange = ({ resource }: ResourceContext<Types>, standard: State): State =>
  STATES[resource.updateStatus ?? ""] ?? standard;

export function failedChange({
  resource: { updateStatus, updateStatusReason },
}: Pick<Sides<Types>, "resource">): string[] {
  if (!updateStatus?.endsWith("_FAILED")) return [];
  return [`AWS reports ${updateStatus}: ${updateStatusReason ?? "no reason given"}`];
}

/** A provider of managed instances belongs to one cluster, which each change must name. */
export function withinItsCluster({ request, resource }: UpdateContext<Types>): void {
  if (resource.cluster) request.cluster = resource.cluster;
}

/** A delete fails while the provider is in use, and AWS does not take it up again by itself. */
export async function deleteOnceDetached(context: ResourceContext<Types>): Promise<Fields> {
  const { name, cluster, updateStatus } = context.resource;
  const scope = cluster ? { cluster } : {};
  if (updateStatus !== "DELETE_FAILED") return scope;
  const failure = failedChange(context).join();
  const holder = cluster ? undefined : await clusterListing(context);
  if (holder) throw new InProgress(`cluster "${holder}" to stop listing this capacity provider. ${failure}`);
  await context.call("DeleteCapacityProvider", { capacityProvider: name, ...scope });
  throw new InProgress(`another try at the delete. ${failure}`);
}

async function clusterListing({ call, resource }: ResourceContext<Types>): Promise<string | undefined> {
  try {
    for await (const page of pagesOf("nextToken", (nextToken) =>
      call("ListClusters", { maxResults: 100, nextToken }),
    )) {
      if (!page.clusterArns?.length) continue;
      const { clusters } = await call("DescribeClusters", { clusters: page.clusterArns });
      const holder = clusters?.find(({ capacityProviders }) => capacityProviders?.includes(resource.name ?? ""));
      if (holder) return holder.clusterName;
    }
  } catch (error) {
    // Looking only saves futile deletes, so a role that may not look must still be able to delete.
    if (!(error instanceof AwsError && error.class === "denied")) throw error;
  }
  return undefined;
}
