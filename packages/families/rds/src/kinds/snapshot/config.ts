import { anyCase, byFilter, createOnly, defineKind, nameAsIdentifier, ref } from "@hawser/binding";
import type { SnapshotTypes } from "../../../generated/snapshot.types.ts";
import family from "../../family.ts";
import { anySnapshot, instanceSnapshotSharing } from "../../snapshots.ts";

export default defineKind<SnapshotTypes>(family, "Snapshot", {
  ...anySnapshot,
  terraform: "aws_db_snapshot",
  externalName: nameAsIdentifier("DBSnapshotIdentifier"),
  sharesWith: ["DBSnapshotCopy"],
  create: "CreateDBSnapshot",
  read: "DescribeDBSnapshots",
  bulk: byFilter("db-snapshot-id"),
  delete: "DeleteDBSnapshot",
  uses: ["DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute"],
  notFound: ["DBSnapshotNotFoundFault"],
  arnField: "dbSnapshotArn",
  omit: ["dbSnapshotIdentifier"],
  fields: {
    dbInstanceIdentifier: {
      ref: ref("Instance", { from: "spec.forProvider.identifier" }),
      update: createOnly,
      same: anyCase,
    },
    sharedAccounts: instanceSnapshotSharing,
  },
});
