/** What deleting a database does to its data, read from the very request that the delete would send. */
import { AwsError } from "@hawser/aws";
import { asText, type DeleteEffects, type Fields } from "@hawser/runtime";

interface FinalSnapshots {
  kind: "Snapshot" | "ClusterSnapshot";
  notFound: string;
  describe(name: string): Promise<unknown>;
}

export async function effectsOf(
  request: Fields,
  { BackupRetentionPeriod = 0 }: { BackupRetentionPeriod?: number },
  snapshots: FinalSnapshots,
): Promise<DeleteEffects> {
  const finalSnapshot = asText(request.FinalDBSnapshotIdentifier);
  const backups = request.DeleteAutomatedBackups === true ? "deleted" : "retained";
  return {
    finalSnapshot,
    automatedBackups: BackupRetentionPeriod > 0 ? backups : undefined,
    ...(finalSnapshot !== undefined && (await checkNameIsFree(finalSnapshot, snapshots))),
  };
}

async function checkNameIsFree(name: string, snapshots: FinalSnapshots): Promise<DeleteEffects> {
  try {
    await snapshots.describe(name);
  } catch (error) {
    if (error instanceof AwsError && error.code === snapshots.notFound) return {};
    if (!(error instanceof AwsError && error.class === "denied")) throw error;
    return { remarks: [`you may not read snapshots, so whether the name ${name} is free is not known`] };
  }
  const message = `a snapshot named ${name} exists, so AWS refuses the delete; give finalSnapshotIdentifier another name`;
  return { obstacle: { message, cause: { kind: snapshots.kind, name } } };
}
