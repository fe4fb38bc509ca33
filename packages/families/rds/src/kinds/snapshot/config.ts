import { anyCase, byFilter, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { SnapshotTypes } from "../../../generated/snapshot.types.ts";
import { instanceSnapshotSharing, SNAPSHOT_STATES } from "../../snapshots.ts";

export default kind<SnapshotTypes>("Snapshot", {
  terraform: "aws_db_snapshot",
  externalName: nameAsIdentifier("DBSnapshotIdentifier"),
  sharesWith: ["DBSnapshotCopy"],
  incarnation: "SnapshotCreateTime",
  // Another snapshot under this name would be of another moment.
  protectedWhen: () => true,
  holdsData: true,
  create: "CreateDBSnapshot",
  read: "DescribeDBSnapshots",
  bulk: byFilter("db-snapshot-id"),
  delete: "DeleteDBSnapshot",
  uses: ["DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute"],
  notFound: ["DBSnapshotNotFoundFault"],
  states: SNAPSHOT_STATES,
  createdAt: "SnapshotCreateTime",
  arnField: "dbSnapshotArn",
  omit: ["dbSnapshotIdentifier"],
  references: { dbInstanceIdentifier: ref("Instance", { from: "spec.forProvider.identifier" }) },
  createOnly: ["dbInstanceIdentifier"],
  afterCreate: ["sharedAccounts"],
  fields: {
    dbInstanceIdentifier: { same: anyCase },
    sharedAccounts: instanceSnapshotSharing,
  },
});
