import { type Context, nameOrArn, type ResourceContext, type Sides, type UpdateContext } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type {
  InstanceObservation,
  InstanceParameters,
  InstanceTypes as Types,
} from "../../generated/instance.types.ts";
import { isLeaving } from "../database/fields.ts";
import { mustLiftProtection, requirePassword, whatToKeep } from "../database/safeguards.ts";
import { withoutBaselines } from "../database/storage.ts";
import { clearAway, followSwitchover } from "./deployments.ts";

type Read = ResourceContext<Types>;
type Update = UpdateContext<Types>;

const RESOURCE_ID = /^db-[A-Z0-9]{20,}$/;
const MAX_IDENTIFIER = 63;

/** The external name is the resource id, which survives a rename. An identifier works too, for imports. */
export async function byResourceIdOrIdentifier(
  context: Context<Types>,
  id: string,
  standard: (input: Fields) => Promise<Types["resource"] | undefined>,
): Promise<Types["resource"] | undefined> {
  if (RESOURCE_ID.test(id)) {
    return followSwitchover(context, await standard({ Filters: [{ Name: "dbi-resource-id", Values: [id] }] }));
  }
  return standard({ DBInstanceIdentifier: id });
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

/** While a change is under way AWS lists the old membership beside the new one. */
export const optionGroupOf = (resource: Types["resource"]): string | undefined =>
  (
    resource.OptionGroupMemberships?.find(({ Status }) => /apply|applying/.test(Status ?? "")) ??
    resource.OptionGroupMemberships?.find((membership) => !isLeaving(membership))
  )?.OptionGroupName;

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
  if (needsPassword) requirePassword(parameters, password ?? passwordWo, "passwordSecretRef");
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

/** With nothing left to change, a deployment has either done its work or lost its purpose. */
export async function finishDeployment(context: Read & { creating: boolean }): Promise<boolean> {
  if (!context.creating) await clearAway(context);
  return false;
}

export async function protectData(context: Read): Promise<Fields> {
  await clearAway(context);
  const { call, resource, spec } = context;
  const { DBInstanceIdentifier } = resource;
  // AWS takes no final snapshot of a replica, whose data lives on in its source.
  const isReplica = resource.ReadReplicaSourceDBInstanceIdentifier !== undefined;
  const request = whatToKeep(spec, isReplica || spec.skipFinalSnapshot === true);
  if (mustLiftProtection(context)) {
    await call("ModifyDBInstance", { DBInstanceIdentifier, DeletionProtection: false, ApplyImmediately: false });
  }
  return request;
}
