import {
  anyCase,
  byFilter,
  createOnly,
  defineKind,
  identifierFromProvider,
  sameKmsKey,
  writeOnly,
} from "@hawser/binding";
import type { DBSnapshotCopyTypes } from "../../../generated/db-snapshot-copy.types.ts";
import family from "../../family.ts";
import { anySnapshot, instanceSnapshotSharing } from "../../snapshots.ts";
import { copyLandsInOwnRegion } from "./hooks.ts";

/** AWS names the source only of a copy from another region or account, and never reports the others. */
const unreported = { read: writeOnly, update: createOnly };

export default defineKind<DBSnapshotCopyTypes>(family, "DBSnapshotCopy", {
  ...anySnapshot,
  externalName: identifierFromProvider("DBSnapshotIdentifier", { uniqueBy: "targetDbSnapshotIdentifier" }),
  sharesWith: ["Snapshot"],
  token: "tag",
  create: "CopyDBSnapshot",
  read: "DescribeDBSnapshots",
  bulk: byFilter("db-snapshot-id"),
  delete: "DeleteDBSnapshot",
  uses: ["DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute"],
  notFound: ["DBSnapshotNotFoundFault"],
  arnField: "dbSnapshotArn",
  fields: {
    sourceDbSnapshotIdentifier: unreported,
    targetDbSnapshotIdentifier: { read: "DBSnapshotIdentifier", update: createOnly, same: anyCase },
    kmsKeyId: { update: createOnly, same: sameKmsKey },
    optionGroupName: { update: createOnly, same: anyCase },
    sharedAccounts: instanceSnapshotSharing,
    copyTags: { ...unreported, zero: "notOnCreate" },
    presignedUrl: unreported,
    targetCustomAvailabilityZone: unreported,
    destinationRegion: {
      steers: "The region that receives the copy. That is always `region`, so any other causes a warning.",
    },
  },
  hooks: { notices: copyLandsInOwnRegion },
});
