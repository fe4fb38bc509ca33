import {
  type Comparator,
  type Context,
  exact,
  nameOrArn,
  type ResourceContext,
  type Sides,
  type UpdateContext,
} from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type {
  InstanceObservation,
  InstanceParameters,
  InstanceTypes as Types,
} from "../../../generated/instance.types.ts";
import { failedParts } from "../../database/faults.ts";
import { createAsSpelt, isLeaving } from "../../database/fields.ts";
import { withoutIdleSettings } from "../../database/monitoring.ts";
import { groupsAwaitingReboot, waitUntilSettled } from "../../database/progress.ts";
import { requirePassword } from "../../database/safeguards.ts";
import { oversizedVolume, withoutBaselines, withoutIdleCeiling } from "../../database/storage.ts";
import { speltWindow } from "../../database/windows.ts";
import { clearAway, followSwitchover } from "./deployments.ts";
import { strayDirectoryFields, withOneDirectory } from "./directory.ts";
import { addGroupIfTaken, inheritsName, nameSourceByArn } from "./sources.ts";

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

/** In Oracle's multi-tenant configuration a database's name and user belong to a tenant, and AWS reports neither. */
export const sameUnlessTenants = (same: Comparator<Types>): Comparator<Types> =>
  Object.assign(
    (want: unknown, have: unknown, sides: Sides<Types>): boolean =>
      (have === undefined && sides.resource.MultiTenant === true) || same(want, have, sides),
    { surely: same },
  );

export const notices = (sides: Sides<Types>): string[] => [
  ...failedParts(sides),
  ...oversizedVolume(sides),
  ...strayDirectoryFields(sides),
];

export const sameSource = exact((want: unknown, have: unknown, sides: Sides<Types>): boolean =>
  nameOrArn(asText(want)?.toLowerCase(), asText(have)?.toLowerCase(), sides),
);

export async function promoteReplica({ call, resource, want }: Update): Promise<void> {
  await call("PromoteReadReplica", {
    DBInstanceIdentifier: resource.DBInstanceIdentifier,
    BackupRetentionPeriod: want.backupRetentionPeriod,
    PreferredBackupWindow: speltWindow(want.backupWindow),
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
  } = withOneDirectory(withoutIdleSettings(withoutIdleCeiling(withoutBaselines(parameters))));
  if (path === "fresh" || path === "s3") requirePassword(parameters, password ?? passwordWo, "passwordSecretRef");
  return {
    ...rest,
    ...{ password, passwordWo },
    ...(!inheritsName(path, parameters.engine) && { dbName }),
    // From the token, so that a repeated attempt has the same name and cannot make a second database.
    identifier: (identifier ?? `${identifierPrefix}${token.slice(0, 26)}`.slice(0, MAX_IDENTIFIER)).toLowerCase(),
  };
}

export async function completeCreate(
  context: Context<Types> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  await nameSourceByArn(context);
  await addGroupIfTaken(context);
  return createAsSpelt(context, standard);
}

export const reboot = ({ call, resource: { DBInstanceIdentifier } }: Read): Promise<unknown> =>
  call("RebootDBInstance", { DBInstanceIdentifier });

/** A group that had to follow the create is in force only after a reboot, which nobody notices before Ready. */
async function rebootIntoGroup(context: Read): Promise<boolean> {
  if (groupsAwaitingReboot(context).length === 0) return false;
  await reboot(context);
  return true;
}

export async function finishUpdate(context: Read & { creating: boolean; stuck?: boolean }): Promise<boolean> {
  await waitUntilSettled(context);
  if (context.creating) return rebootIntoGroup(context);
  // With nothing left to change, a deployment has either done its work or lost its purpose.
  if (context.stuck !== true) await clearAway(context);
  return false;
}
