import {
  anyCase,
  byListing,
  createOnly,
  defineKind,
  identifierFromProvider,
  sameKmsKey,
  writeOnly,
} from "@hawser/binding";
import type { DBInstanceAutomatedBackupsReplicationTypes as Types } from "../../../generated/db-instance-automated-backups-replication.types.ts";
import family from "../../family.ts";
import { requireAnotherRegion, spellingsOf } from "./hooks.ts";

export default defineKind<Types>(family, "DBInstanceAutomatedBackupsReplication", {
  externalName: identifierFromProvider("DBInstanceAutomatedBackupsArn", {
    uniqueBy: "sourceDbInstanceArn",
    handle: "DBInstanceArn",
    sentAs: ["SourceDBInstanceArn"],
  }),
  holdsData: true,
  timeouts: { create: 75, delete: 75 },
  create: "StartDBInstanceAutomatedBackupsReplication",
  read: "DescribeDBInstanceAutomatedBackups",
  list: "DescribeDBInstanceAutomatedBackups",
  bulk: byListing(),
  delete: "StopDBInstanceAutomatedBackupsReplication",
  notFound: ["DBInstanceAutomatedBackupNotFoundFault", "DBInstanceNotFoundFault"],
  states: {
    member: "Status",
    creating: spellingsOf("pending"),
    ready: spellingsOf("replicating"),
    // The backups outlive their replication.
    gone: spellingsOf("retained"),
  },
  fields: {
    sourceDbInstanceArn: { read: "DBInstanceArn", update: createOnly, same: anyCase },
    retentionPeriod: { sdk: "BackupRetentionPeriod", update: createOnly, default: 7 },
    kmsKeyId: { update: createOnly, same: sameKmsKey },
    preSignedUrl: { read: writeOnly, update: createOnly },
  },
  hooks: {
    beforeCreate: requireAnotherRegion,
    deleteEffects: () => ({ automatedBackups: "retained" }),
  },
});
