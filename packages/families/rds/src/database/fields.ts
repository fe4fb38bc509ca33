/** Settings that instances and clusters report and change in the same way. */
import type { DBCluster, PendingCloudwatchLogsExports } from "@aws-sdk/client-rds";
import type { Fields } from "@hawser/runtime";
import { dropIdleMembers } from "./monitoring.ts";
import { respellWindows } from "./windows.ts";

interface Settings {
  allowMajorVersionUpgrade?: boolean;
  applyImmediately?: boolean;
  enabledCloudwatchLogsExports?: string[];
}

interface Read {
  resource: Pick<DBCluster, "EnabledCloudwatchLogsExports" | "MasterUserSecret" | "VpcSecurityGroups"> & {
    PendingModifiedValues?: { PendingCloudwatchLogsExports?: PendingCloudwatchLogsExports };
  };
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
  zero: "notOnCreate" as const,
};

export const iamAuthentication = {
  sdk: "EnableIAMDatabaseAuthentication",
  read: "IAMDatabaseAuthenticationEnabled",
  pending: "PendingModifiedValues.IAMDatabaseAuthenticationEnabled",
  zero: "notOnCreate" as const,
};

export const s3Import = {
  s3Import: { create: "." },
  "s3Import.bucketName": { sdk: "S3BucketName" },
  "s3Import.bucketPrefix": { sdk: "S3Prefix" },
  "s3Import.ingestionRole": { sdk: "S3IngestionRoleArn" },
};

export function createAsSpelt({ request }: { request: Fields }, standard: () => Promise<Fields>): Promise<Fields> {
  respellWindows(request);
  return standard();
}

export function steerModify({ request, spec, creating }: Update): void {
  respellWindows(request);
  dropIdleMembers(request);
  request.ApplyImmediately = creating || spec.applyImmediately === true;
  if (request.EngineVersion !== undefined) request.AllowMajorVersionUpgrade = spec.allowMajorVersionUpgrade;
}
