import type { ResourceContext, UpdateContext } from "@hawser/binding";
import type { ClusterSnapshotTypes as Types } from "../../../generated/cluster-snapshot.types.ts";
import { accountsIn, changeSharing } from "../../snapshots.ts";

export async function readSharing({ call, resource }: ResourceContext<Types>): Promise<string[]> {
  const { DBClusterSnapshotIdentifier } = resource;
  const response = await call("DescribeDBClusterSnapshotAttributes", { DBClusterSnapshotIdentifier });
  return accountsIn(response.DBClusterSnapshotAttributesResult?.DBClusterSnapshotAttributes);
}

export async function share(context: UpdateContext<Types>): Promise<void> {
  const { DBClusterSnapshotIdentifier } = context.resource;
  await changeSharing(context, (change) =>
    context.call("ModifyDBClusterSnapshotAttribute", { DBClusterSnapshotIdentifier, ...change }),
  );
}
