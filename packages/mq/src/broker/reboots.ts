/** Most changes to a broker wait for a reboot, which is the user's to ask for. */
import type { ResourceContext } from "@hawser/binding";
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

export async function rebootWhenAsked(context: ResourceContext<Types> & { creating: boolean }): Promise<boolean> {
  const { resource, spec, creating } = context;
  const pending = [
    ...[resource.PendingAuthenticationStrategy, resource.PendingEngineVersion, resource.PendingHostInstanceType],
    ...[resource.PendingLdapServerMetadata, resource.PendingDataReplicationMode, resource.PendingSecurityGroups?.[0]],
    ...[resource.Configurations?.Pending, resource.Logs?.Pending, ...awaitingReboot(context)],
  ];
  if (!(creating || spec.applyImmediately) || pending.every((change) => change === undefined)) return false;
  await reboot(context);
  return true;
}
