import {
  type Context,
  nameOrArn,
  type ResourceContext,
  sameKmsKey,
  type Sides,
  type UpdateContext,
} from "@hawser/binding";
import { asText, type Fields, Refusal } from "@hawser/runtime";
import type {
  InstanceObservation,
  InstanceParameters,
  InstanceTypes as Types,
} from "../../generated/instance.types.ts";
import { withoutBaselines } from "./storage.ts";

type Read = ResourceContext<Types>;
type Update = UpdateContext<Types>;

const RESOURCE_ID = /^db-[A-Z0-9]{20,}$/;
const MAX_IDENTIFIER = 63;

/** The external name is the resource id, which survives a rename. An identifier works too, for imports. */
export async function byResourceIdOrIdentifier(
  _context: Context<Types>,
  id: string,
  standard: (input: Fields) => Promise<Types["resource"] | undefined>,
): Promise<Types["resource"] | undefined> {
  return standard(
    RESOURCE_ID.test(id) ? { Filters: [{ Name: "dbi-resource-id", Values: [id] }] } : { DBInstanceIdentifier: id },
  );
}

export const hostAndPort = ({ resource: { Endpoint } }: Read): string | undefined =>
  Endpoint?.Address && `${Endpoint.Address}:${Endpoint.Port ?? ""}`;

export const connectionDetails = (status: InstanceObservation): Record<string, string | number | undefined> => ({
  endpoint: status.endpoint,
  address: status.address,
  host: status.address,
  port: status.port,
  username: status.username,
});

const isLeaving = ({ Status }: { Status?: string | undefined }): boolean => /remov/.test(Status ?? "");

/** While a change is under way AWS lists the old membership beside the new one. */
export const requestedOptionGroup = ({ resource }: Read): string | undefined =>
  (
    resource.OptionGroupMemberships?.find(({ Status }) => /apply|applying/.test(Status ?? "")) ??
    resource.OptionGroupMemberships?.find((membership) => !isLeaving(membership))
  )?.OptionGroupName;

export const requestedSecurityGroups = ({ resource }: Read): string[] | undefined =>
  resource.VpcSecurityGroups?.filter((group) => !isLeaving(group)).flatMap((group) => group.VpcSecurityGroupId ?? []);

export function requestedLogExports({ resource }: Read): string[] {
  const { LogTypesToEnable = [], LogTypesToDisable = [] } =
    resource.PendingModifiedValues?.PendingCloudwatchLogsExports ?? {};
  return [...(resource.EnabledCloudwatchLogsExports ?? []), ...LogTypesToEnable].filter(
    (log) => !LogTypesToDisable.includes(log),
  );
}

export function switchLogExports({ request, want, have }: Update): void {
  const [wanted, live] = [want.enabledCloudwatchLogsExports ?? [], have.enabledCloudwatchLogsExports ?? []];
  request.CloudwatchLogsExportConfiguration = {
    EnableLogTypes: wanted.filter((log) => !live.includes(log)),
    DisableLogTypes: live.filter((log) => !wanted.includes(log)),
  };
}

/** AWS forgets a feature's settings while the feature is off, and refuses them. */
export const sameWhileMonitored = (want: unknown, have: unknown, sides: Sides<Types>): boolean =>
  want === have || !(sides.spec.monitoringInterval ?? sides.have.monitoringInterval);

export function noRoleWithoutMonitoring({ request }: Update): void {
  if (request.MonitoringInterval === 0) delete request.MonitoringRoleArn;
}

export function sameWhileInsightsOn(want: unknown, have: unknown, sides: Sides<Types>): boolean {
  if (!(sides.spec.performanceInsightsEnabled ?? sides.have.performanceInsightsEnabled)) return true;
  return typeof want === "string" ? sameKmsKey(want, have, sides) : want === have;
}

export function leaveDomain({ request, want }: Update): void {
  // Removing one field of several is a move between two kinds of directory, which the others describe.
  if (want.domain === undefined && want.domainFqdn === undefined) {
    for (const member of Object.keys(request)) if (member.startsWith("Domain")) request[member] = undefined;
    request.DisableDomain = true;
  }
}

export const sameSource = (want: unknown, have: unknown, sides: Sides<Types>): boolean =>
  nameOrArn(asText(want)?.toLowerCase(), asText(have)?.toLowerCase(), sides);

export async function promoteReplica({ call, resource, want }: Update): Promise<void> {
  await call("PromoteReadReplica", {
    DBInstanceIdentifier: resource.DBInstanceIdentifier,
    BackupRetentionPeriod: want.backupRetentionPeriod,
    PreferredBackupWindow: want.backupWindow,
  });
}

export function prepareCreate(
  parameters: InstanceParameters & { password?: string; passwordWo?: string },
  { path, token }: { path: string; token: string },
): InstanceParameters {
  const {
    identifier,
    identifierPrefix = "hawser-",
    password,
    passwordWo,
    dbName,
    ...rest
  } = withoutBaselines(parameters);
  const needsPassword = path === "fresh" || path === "s3";
  if (needsPassword && !password && !passwordWo && !parameters.manageMasterUserPassword) {
    throw new Refusal(
      parameters.autoGeneratePassword
        ? "autoGeneratePassword needs spec.forProvider.passwordSecretRef, to store the password in"
        : "a new database needs spec.forProvider.passwordSecretRef or manageMasterUserPassword",
    );
  }
  // A restore refuses a database name on these engines, and keeps the source's.
  const nameIsInherited = !needsPassword && /^(mysql|mariadb|postgres)/i.test(parameters.engine ?? "");
  return {
    ...rest,
    ...{ password, passwordWo },
    ...(!nameIsInherited && { dbName }),
    // From the token, so that a repeated attempt has the same name and cannot make a second database.
    identifier: (identifier ?? `${identifierPrefix}${token.slice(0, 26)}`.slice(0, MAX_IDENTIFIER)).toLowerCase(),
  };
}

export function steerModify({ request, spec, creating }: Update): void {
  request.ApplyImmediately = creating || spec.applyImmediately === true;
  if (request.EngineVersion !== undefined) request.AllowMajorVersionUpgrade = spec.allowMajorVersionUpgrade;
}

/** Data is given up only on the spec's explicit word. */
export async function protectData({ call, resource, spec }: Read): Promise<Fields> {
  const { DBInstanceIdentifier } = resource;
  // AWS takes no final snapshot of a replica, whose data lives on in its source.
  const skip = spec.skipFinalSnapshot === true || resource.ReadReplicaSourceDBInstanceIdentifier !== undefined;
  if (!skip && !spec.finalSnapshotIdentifier) {
    throw new Refusal("set finalSnapshotIdentifier, or skipFinalSnapshot to true; until then the database is kept");
  }
  if (resource.DeletionProtection) {
    if (spec.deletionProtection !== false) {
      throw new Refusal("the database has deletion protection; set deletionProtection to false to delete it");
    }
    await call("ModifyDBInstance", { DBInstanceIdentifier, DeletionProtection: false, ApplyImmediately: false });
  }
  return {
    SkipFinalSnapshot: skip,
    FinalDBSnapshotIdentifier: skip ? undefined : spec.finalSnapshotIdentifier,
    DeleteAutomatedBackups: spec.deleteAutomatedBackups ?? true,
  };
}
