/** Most changes to a broker wait for a reboot, which is the user's to ask for. */
import type { ResourceContext } from "@hawser/binding";
import type { UpdateProgress } from "@hawser/runtime";
import type { Types } from "./hooks.ts";
import { hasPendingShares } from "./shares.ts";

export const reboot = ({ call, resource }: ResourceContext<Types>): Promise<unknown> =>
  call("RebootBroker", { BrokerId: resource.BrokerId });

/** The changes for which no field has a pending value. */
export function awaitingReboot({ resource }: ResourceContext<Types>): string[] {
  const users = (resource.Users ?? []).flatMap(({ Username = "", PendingChange }) =>
    PendingChange ? `user ${Username} (${PendingChange})` : [],
  );
  return [...users.sort(), ...(hasPendingShares(resource) ? ["resourceShareArns"] : [])];
}

/** An edit of these alone is no reason to reboot for what someone else left pending. */
const NEED_NO_REBOOT = ["autoMinorVersionUpgrade", "maintenanceWindowStartTime", "tags", "tagsAll"];

export async function rebootWhenAsked(
  context: ResourceContext<Types> & UpdateProgress & { creating: boolean },
): Promise<boolean> {
  const { resource, spec, creating, sent } = context;
  if (!creating && sent?.every((field) => NEED_NO_REBOOT.includes(field))) return false;
  const pending = [
    ...[resource.PendingAuthenticationStrategy, resource.PendingEngineVersion, resource.PendingHostInstanceType],
    ...[resource.PendingLdapServerMetadata, resource.PendingDataReplicationMode, resource.PendingSecurityGroups?.[0]],
    ...[resource.Configurations?.Pending, resource.Logs?.Pending, ...awaitingReboot(context)],
  ];
  if (!(creating || spec.applyImmediately) || pending.every((change) => change === undefined)) return false;
  await reboot(context);
  return true;
}
