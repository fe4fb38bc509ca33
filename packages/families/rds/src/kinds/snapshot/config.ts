import { anyCase, byFilter, createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { SnapshotTypes } from "../../../generated/snapshot.types.ts";
import family from "../../family.ts";
import { anySnapshot, instanceSnapshotSharing } from "../../snapshots.ts";

export default defineKind<SnapshotTypes>(family, "Snapshot", {
  ...anySnapshot,
  externalName: nameAsIdentifier("DBSnapshotIdentifier"),
  sharesWith: ["DBSnapshotCopy"],
  create: "CreateDBSnapshot",
  read: "DescribeDBSnapshots",
  bulk: byFilter("db-snapshot-id"),
  delete: "DeleteDBSnapshot",
  uses: ["DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute"],
  notFound: ["DBSnapshotNotFoundFault"],
  arnField: "dbSnapshotArn",
  fields: {
    dbInstanceIdentifier: { update: createOnly, same: anyCase },
    sharedAccounts: instanceSnapshotSharing,
  },
});
