/** Data is given up only on the spec's explicit word, and a database is never made without a password. */
import { type Fields, Refusal } from "@hawser/runtime";

interface Spec {
  autoGeneratePassword?: boolean;
  deleteAutomatedBackups?: boolean;
  deletionProtection?: boolean;
  finalSnapshotIdentifier?: string;
  manageMasterUserPassword?: boolean;
  replicateSourceDb?: string;
  skipFinalSnapshot?: boolean;
}

/** A final snapshot is asked for unless it is skipped. A replica gets none, and one made again is not empty. */
export const asksForProtection = (spec: Spec): boolean =>
  spec.deletionProtection === true || (spec.skipFinalSnapshot !== true && !spec.replicateSourceDb);

/** The part of a delete request that says what is kept. AWS refuses a snapshot's name beside the flag that skips it. */
export function whatToKeep(spec: Spec, skip = spec.skipFinalSnapshot === true): Fields {
  if (!skip && !spec.finalSnapshotIdentifier) {
    throw new Refusal("set finalSnapshotIdentifier, or skipFinalSnapshot to true; until then the database is kept");
  }
  return {
    SkipFinalSnapshot: skip,
    FinalDBSnapshotIdentifier: skip ? undefined : spec.finalSnapshotIdentifier,
    DeleteAutomatedBackups: spec.deleteAutomatedBackups ?? true,
  };
}

/** Whether there is protection to lift before a delete. Throws if there is, and `forProvider` does not ask for that. */
export function mustLiftProtection(context: {
  forProvider: Spec;
  resource: { DeletionProtection?: boolean };
}): boolean {
  const { DeletionProtection } = context.resource;
  if (DeletionProtection && context.forProvider.deletionProtection !== false) {
    throw new Refusal("the database has deletion protection; set deletionProtection to false to delete it");
  }
  return DeletionProtection === true;
}

/** A restore keeps its source's retention, and a replica needs none. An explicit 0 is the user's choice. */
export const cautionOfNoBackups = (spec: { backupRetentionPeriod?: number }, { path }: { path: string }): string[] =>
  spec.backupRetentionPeriod === undefined && (path === "fresh" || path === "s3")
    ? [
        "backupRetentionPeriod is not set, so the database has no backups. Set it to a number of days, or to 0 to do without",
      ]
    : [];

/** AWS would only call the password invalid, which hides the cause. */
export function requirePassword(spec: Spec, password: string | undefined, refField: string): void {
  if (password || spec.manageMasterUserPassword) return;
  throw new Refusal(
    spec.autoGeneratePassword
      ? `autoGeneratePassword needs spec.forProvider.${refField}, to store the password in`
      : `a new database needs spec.forProvider.${refField} or manageMasterUserPassword`,
  );
}
