import { anyCase, byFilter, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { ClusterSnapshotTypes } from "../../../generated/cluster-snapshot.types.ts";
import { NEVER_COPIED, SNAPSHOT_STATES } from "../../snapshots.ts";
import { readSharing, share } from "./hooks.ts";

export default kind<ClusterSnapshotTypes>("ClusterSnapshot", {
  terraform: "aws_db_cluster_snapshot",
  externalName: identifierFromProvider("DBClusterSnapshotIdentifier", { uniqueBy: "dbClusterSnapshotIdentifier" }),
  incarnation: "SnapshotCreateTime",
  // Another snapshot under this name would be of another moment.
  protectedWhen: () => true,
  token: "tag",
  holdsData: true,
  create: "CreateDBClusterSnapshot",
  read: "DescribeDBClusterSnapshots",
  bulk: byFilter("db-cluster-snapshot-id"),
  delete: "DeleteDBClusterSnapshot",
  uses: ["DescribeDBClusterSnapshotAttributes", "ModifyDBClusterSnapshotAttribute"],
  notFound: ["DBClusterSnapshotNotFoundFault"],
  states: SNAPSHOT_STATES,
  createdAt: "SnapshotCreateTime",
  arnField: "dbClusterSnapshotArn",
  references: { dbClusterIdentifier: ref("Cluster", { from: "status.atProvider.id" }) },
  createOnly: ["dbClusterIdentifier", "dbClusterSnapshotIdentifier"],
  afterCreate: ["sharedAccounts"],
  fields: {
    dbClusterIdentifier: { same: anyCase },
    dbClusterSnapshotIdentifier: { same: anyCase },
    sharedAccounts: { ...NEVER_COPIED, read: readSharing, update: share },
  },
});
