import { anyCase, byFilter, identifierFromProvider, kind, ref, sameKmsKey } from "@hawser/binding";
import type { DBSnapshotCopyTypes } from "../../../generated/db-snapshot-copy.types.ts";
import { instanceSnapshotSharing, SNAPSHOT_STATES } from "../../snapshots.ts";
import { copyLandsInOwnRegion } from "./hooks.ts";

/** AWS names the source only of a copy from another region or account, and never reports the others. */
const UNREPORTED = ["copyTags", "presignedUrl", "sourceDbSnapshotIdentifier", "targetCustomAvailabilityZone"] as const;

export default kind<DBSnapshotCopyTypes>("DBSnapshotCopy", {
  terraform: "aws_db_snapshot_copy",
  externalName: identifierFromProvider("DBSnapshotIdentifier", { uniqueBy: "targetDbSnapshotIdentifier" }),
  sharesWith: ["Snapshot"],
  incarnation: "SnapshotCreateTime",
  // Another snapshot under this name would be of another moment.
  protectedWhen: () => true,
  token: "tag",
  holdsData: true,
  create: "CopyDBSnapshot",
  read: "DescribeDBSnapshots",
  bulk: byFilter("db-snapshot-id"),
  delete: "DeleteDBSnapshot",
  uses: ["DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute"],
  notFound: ["DBSnapshotNotFoundFault"],
  states: SNAPSHOT_STATES,
  createdAt: "SnapshotCreateTime",
  arnField: "dbSnapshotArn",
  references: {
    kmsKeyId: ref("kms/Key"),
    sourceDbSnapshotIdentifier: ref("Snapshot", { from: "status.atProvider.dbSnapshotArn" }),
  },
  createOnly: [...UNREPORTED, "kmsKeyId", "optionGroupName", "targetDbSnapshotIdentifier"],
  writeOnly: [...UNREPORTED],
  afterCreate: ["sharedAccounts"],
  steering: {
    destinationRegion: "The region that receives the copy. That is always `region`, so any other causes a warning.",
  },
  fields: {
    targetDbSnapshotIdentifier: { read: "DBSnapshotIdentifier", same: anyCase },
    kmsKeyId: { same: sameKmsKey },
    optionGroupName: { same: anyCase },
    sharedAccounts: instanceSnapshotSharing,
    copyTags: { zero: "notOnCreate" },
  },
  hooks: { notices: copyLandsInOwnRegion },
});
