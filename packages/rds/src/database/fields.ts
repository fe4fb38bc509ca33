/** Settings that instances and clusters report and change in the same way. */
import type { DBCluster, PendingCloudwatchLogsExports } from "@aws-sdk/client-rds";
import { sameKmsKey } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";

interface Settings {
  allowMajorVersionUpgrade?: boolean;
  applyImmediately?: boolean;
  enabledCloudwatchLogsExports?: string[];
  monitoringInterval?: number;
  performanceInsightsEnabled?: boolean;
}

interface Read {
  resource: Pick<DBCluster, "EnabledCloudwatchLogsExports" | "MasterUserSecret" | "VpcSecurityGroups"> & {
    PendingModifiedValues?: { PendingCloudwatchLogsExports?: PendingCloudwatchLogsExports };
  };
}

interface Sides {
  spec: Settings;
  have: Settings;
  strict: boolean;
}

interface Update {
  request: Fields;
  spec: Settings;
  want: Settings;
  have: Settings;
  creating: boolean;
}

export const isLeaving = ({ Status }: { Status?: string | undefined }): boolean => /remov/.test(Status ?? "");

export const requestedSecurityGroups = ({ resource }: Read): string[] | undefined =>
  resource.VpcSecurityGroups?.filter((group) => !isLeaving(group)).flatMap((group) => group.VpcSecurityGroupId ?? []);

export const hasManagedPassword = ({ resource }: Read): boolean => resource.MasterUserSecret !== undefined;

function requestedLogExports({ resource }: Read): string[] {
  const { LogTypesToEnable = [], LogTypesToDisable = [] } =
    resource.PendingModifiedValues?.PendingCloudwatchLogsExports ?? {};
  return [...(resource.EnabledCloudwatchLogsExports ?? []), ...LogTypesToEnable].filter(
    (log) => !LogTypesToDisable.includes(log),
  );
}

function switchLogExports({ request, want, have }: Update): void {
  const [wanted, live] = [want.enabledCloudwatchLogsExports ?? [], have.enabledCloudwatchLogsExports ?? []];
  request.CloudwatchLogsExportConfiguration = {
    EnableLogTypes: wanted.filter((log) => !live.includes(log)),
    DisableLogTypes: live.filter((log) => !wanted.includes(log)),
  };
}

export const logExports = {
  create: "EnableCloudwatchLogsExports",
  read: requestedLogExports,
  update: switchLogExports,
};

/** AWS forgets a feature's settings while the feature is off, and refuses them. */
const sameWhileMonitored = (want: unknown, have: unknown, sides: Sides): boolean =>
  want === have || !(sides.spec.monitoringInterval ?? sides.have.monitoringInterval);

function noRoleWithoutMonitoring({ request }: Update): void {
  if (request.MonitoringInterval === 0) delete request.MonitoringRoleArn;
}

function sameWhileInsightsOn(want: unknown, have: unknown, sides: Sides): boolean {
  if (!(sides.spec.performanceInsightsEnabled ?? sides.have.performanceInsightsEnabled)) return true;
  return typeof want === "string" ? sameKmsKey(want, have, sides) : want === have;
}

const insightsSetting = { same: sameWhileInsightsOn, sendWith: ["performanceInsightsEnabled" as const] };

/** The rules for Enhanced Monitoring and Performance Insights. */
export const monitoring = {
  monitoringInterval: { sendWith: ["monitoringRoleArn" as const], adjust: noRoleWithoutMonitoring },
  monitoringRoleArn: { sendWith: ["monitoringInterval" as const], same: sameWhileMonitored },
  performanceInsightsEnabled: { sdk: "EnablePerformanceInsights", read: "PerformanceInsightsEnabled" },
  performanceInsightsKmsKeyId: insightsSetting,
  performanceInsightsRetentionPeriod: insightsSetting,
};

export const iamAuthentication = {
  sdk: "EnableIAMDatabaseAuthentication",
  read: "IAMDatabaseAuthenticationEnabled",
  pending: "PendingModifiedValues.IAMDatabaseAuthenticationEnabled",
};

export const s3Import = {
  s3Import: { create: "." },
  "s3Import.bucketName": { sdk: "S3BucketName" },
  "s3Import.bucketPrefix": { sdk: "S3Prefix" },
  "s3Import.ingestionRole": { sdk: "S3IngestionRoleArn" },
};

export function steerModify({ request, spec, creating }: Update): void {
  request.ApplyImmediately = creating || spec.applyImmediately === true;
  if (request.EngineVersion !== undefined) request.AllowMajorVersionUpgrade = spec.allowMajorVersionUpgrade;
}
