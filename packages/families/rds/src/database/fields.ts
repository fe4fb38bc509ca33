/** Settings that instances and clusters report and change in the same way. */
import type { DBCluster, PendingCloudwatchLogsExports } from "@aws-sdk/client-rds";
import { anyCase, createOnly, type FieldDefinitions, sameKmsKey, versionReached, writeOnly } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { InstanceTypes } from "../../generated/instance.types.ts";
import { dropIdleMembers, INSIGHTS } from "./monitoring.ts";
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

const requestedSecurityGroups = ({ resource }: Read): string[] | undefined =>
  resource.VpcSecurityGroups?.filter((group) => !isLeaving(group)).flatMap((group) => group.VpcSecurityGroupId ?? []);

const hasManagedPassword = ({ resource }: Read): boolean => resource.MasterUserSecret !== undefined;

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

/** Says what a new database is made from, which AWS does not report. */
export const source = { read: writeOnly, update: createOnly };

/** A kind that says more of one of these spreads it into its own. */
export const database = {
  engine: { update: createOnly, same: anyCase },
  engineVersion: { pending: true, same: versionReached, lateInit: false, together: "upgrade" },
  engineVersionActual: { read: "EngineVersion" },
  kmsKeyId: { update: createOnly, same: sameKmsKey },
  deletionProtection: { remove: "keep", neededForReady: true },
  backupRetentionPeriod: { pending: true, neededForReady: true, copyGivesWay: true },
  manageMasterUserPassword: {
    read: hasManagedPassword,
    zero: "notOnCreate",
    neededForReady: true,
    together: "password",
  },
  masterUserSecretKmsKeyId: {
    read: "MasterUserSecret.KmsKeyId",
    same: sameKmsKey,
    sendWith: ["manageMasterUserPassword"],
    lateInit: false,
  },
  iamDatabaseAuthenticationEnabled: {
    sdk: "EnableIAMDatabaseAuthentication",
    read: "IAMDatabaseAuthenticationEnabled",
    pending: "PendingModifiedValues.IAMDatabaseAuthenticationEnabled",
    zero: "notOnCreate",
    neededForReady: true,
  },
  networkType: { same: anyCase },
  vpcSecurityGroupIds: { read: requestedSecurityGroups, zero: "unset", neededForReady: true },
  enabledCloudwatchLogsExports: {
    create: "EnableCloudwatchLogsExports",
    read: requestedLogExports,
    update: switchLogExports,
    zero: "notOnCreate",
  },
  databaseInsightsMode: { sendWith: INSIGHTS },
  restoreToPointInTime: { ...source, create: "." },
  "restoreToPointInTime.useLatestRestorableTime": { zero: "notOnCreate" },
  s3Import: { ...source, create: "." },
  "s3Import.bucketName": { sdk: "S3BucketName" },
  "s3Import.bucketPrefix": { sdk: "S3Prefix" },
  "s3Import.ingestionRole": { sdk: "S3IngestionRoleArn" },
} satisfies FieldDefinitions<InstanceTypes>;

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
