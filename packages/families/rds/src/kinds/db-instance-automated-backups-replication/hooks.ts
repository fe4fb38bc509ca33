import { Refusal } from "@hawser/runtime";
import type { DBInstanceAutomatedBackupsReplicationParameters as Parameters } from "../../../generated/db-instance-automated-backups-replication.types.ts";

/** AWS has reported these statuses in each letter case. */
export const spellingsOf = (status: string): string[] => [
  status,
  status.charAt(0).toUpperCase() + status.slice(1),
  status.toUpperCase(),
];

/** The source's region lists the instance's own backups under the same ARN, and they would pass for a replication. */
export function requireAnotherRegion(parameters: Parameters): Parameters {
  const { region, sourceDbInstanceArn } = parameters;
  if (sourceDbInstanceArn === undefined) throw new Refusal("spec.forProvider.sourceDbInstanceArn is not set");
  if (sourceDbInstanceArn.split(":")[3] === region) {
    throw new Refusal("region is where the backups go, so it must differ from the region of sourceDbInstanceArn");
  }
  return parameters;
}
