// What a modify may not ask of an instance or a cluster, given how it is now.
import type { Scope } from "@hawser/stand-in";
import { invalidCombination, invalidValue } from "./errors.ts";
import { type Changes, keyArn } from "./settings.ts";

/** Asking for Performance Insights without a key asks for the default key. */
function checkInsightsKey(scope: Scope, current: Changes, requested: Changes): void {
  if (!current.EnablePerformanceInsights || !requested.EnablePerformanceInsights) return;
  const usual = keyArn(scope, "default-rds");
  const resolved = (key = usual): string => (key.endsWith(":alias/aws/rds") ? usual : key);
  const now = resolved(current.PerformanceInsightsKMSKeyId);
  const wanted = resolved(requested.PerformanceInsightsKMSKeyId);
  // There is no KMS here to say which customer key an alias names.
  const unknown = [now, wanted].some((key) => key.includes(":alias/")) && ![now, wanted].includes(usual);
  if (now !== wanted && !unknown) throw invalidCombination("The Performance Insights key cannot be changed.");
}

function checkRetention(current: Changes, { BackupRetentionPeriod: wanted }: Changes): void {
  const { AwsBackupRecoveryPointArn: recoveryPoint, BackupRetentionPeriod: days = 0 } = current;
  if (recoveryPoint !== undefined && wanted !== undefined && wanted !== days) {
    throw invalidValue(`AWS Backup holds BackupRetentionPeriod at ${days}, for ${recoveryPoint}.`);
  }
}

export function checkModify(scope: Scope, current: Changes, requested: Changes): void {
  checkInsightsKey(scope, current, requested);
  checkRetention(current, requested);
}
