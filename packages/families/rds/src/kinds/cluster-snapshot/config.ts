import { anyCase, byFilter, createOnly, defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { ClusterSnapshotTypes } from "../../../generated/cluster-snapshot.types.ts";
import family from "../../family.ts";
import { anySnapshot, sharing } from "../../snapshots.ts";
import { readSharing, share } from "./hooks.ts";

export default defineKind<ClusterSnapshotTypes>(family, "ClusterSnapshot", {
  ...anySnapshot,
  terraform: "aws_db_cluster_snapshot",
  externalName: identifierFromProvider("DBClusterSnapshotIdentifier", { uniqueBy: "dbClusterSnapshotIdentifier" }),
  token: "tag",
  create: "CreateDBClusterSnapshot",
  read: "DescribeDBClusterSnapshots",
  bulk: byFilter("db-cluster-snapshot-id"),
  delete: "DeleteDBClusterSnapshot",
  uses: ["DescribeDBClusterSnapshotAttributes", "ModifyDBClusterSnapshotAttribute"],
  notFound: ["DBClusterSnapshotNotFoundFault"],
  arnField: "dbClusterSnapshotArn",
  fields: {
    dbClusterIdentifier: { ref: ref("Cluster", { from: "status.atProvider.id" }), update: createOnly, same: anyCase },
    dbClusterSnapshotIdentifier: { update: createOnly, same: anyCase },
    sharedAccounts: { ...sharing, read: readSharing, update: share },
  },
});
