import { anyCase, arnOf, byListing, identifierFromProvider, kind, ref, sameKmsKey } from "@hawser/binding";
import type { DBInstanceAutomatedBackupsReplicationTypes as Types } from "../../../generated/db-instance-automated-backups-replication.types.ts";
import { requireAnotherRegion, spellingsOf } from "./hooks.ts";

export default kind<Types>("DBInstanceAutomatedBackupsReplication", {
  terraform: "aws_db_instance_automated_backups_replication",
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
  references: { kmsKeyId: ref("kms/Key"), sourceDbInstanceArn: arnOf("Instance") },
  createOnly: ["kmsKeyId", "preSignedUrl", "retentionPeriod", "sourceDbInstanceArn"],
  writeOnly: ["preSignedUrl"],
  fields: {
    sourceDbInstanceArn: { read: "DBInstanceArn", same: anyCase },
    retentionPeriod: { sdk: "BackupRetentionPeriod", default: 7 },
    kmsKeyId: { same: sameKmsKey },
  },
  hooks: {
    beforeCreate: requireAnotherRegion,
    deleteEffects: () => ({ automatedBackups: "retained" }),
  },
});
