import { anyCase, byFilter, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { ClusterSnapshotTypes } from "../../../generated/cluster-snapshot.types.ts";
import family from "../../family.ts";
import { anySnapshot, sharing } from "../../snapshots.ts";
import { readSharing, share } from "./hooks.ts";

export default defineKind<ClusterSnapshotTypes>(family, "ClusterSnapshot", {
  ...anySnapshot,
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
    dbClusterIdentifier: { update: createOnly, same: anyCase },
    dbClusterSnapshotIdentifier: { update: createOnly, same: anyCase },
    sharedAccounts: { ...sharing, read: readSharing, update: share },
  },
});
