import type { GetHostedZoneResponse } from "@aws-sdk/client-route-53";
import type { Context, ResourceContext } from "@hawser/binding";
import type { State } from "@hawser/runtime";
import type { ZoneTypes } from "../../../generated/zone.types.ts";
import { vpcsHeldByObjects } from "../../associations.ts";
import { isZonesOwn } from "../../record-sets.ts";

export type Types = ZoneTypes & {
  resource: Partial<Pick<GetHostedZoneResponse, "DelegationSet" | "VPCs">> & {
    /** The first is the primary one. As in Terraform, those of a private zone are sorted. */
    nameServers?: string[] | undefined;
    /** The VPCs that ZoneAssociation objects have. */
    heldByObjects?: string[];
  };
};

export type Zone = Types["resource"];

/** A private zone has no delegation set, so only its NS record names its servers. */
export async function readZone(
  { call, peers }: Context<Types>,
  id: string,
  standard: () => Promise<Zone | undefined>,
): Promise<Zone | undefined> {
  const zone = await standard();
  if (!zone?.Config?.PrivateZone) return zone && { ...zone, nameServers: zone.DelegationSet?.NameServers };
  const start = { StartRecordName: zone.Name, StartRecordType: "NS" } as const;
  const { ResourceRecordSets = [] } = await call("ListResourceRecordSets", { HostedZoneId: id, ...start, MaxItems: 1 });
  const own = ResourceRecordSets.find((set) => set.Type === "NS" && isZonesOwn(set, zone.Name));
  const nameServers = own?.ResourceRecords?.flatMap(({ Value }) => Value ?? []).sort();
  return { ...zone, nameServers, heldByObjects: await vpcsHeldByObjects(peers, id) };
}

export const recoveryOf = (zone: Zone): string => zone.Features?.AcceleratedRecoveryStatus ?? "DISABLED";

/** A change that is under way counts as made, and one that failed as not. */
export const recoveryIsOn = ({ resource }: { resource: Zone }): boolean =>
  /^(ENABLED|ENABLING|DISABLE_FAILED)/.test(recoveryOf(resource));

export const recoveryState = ({ resource }: ResourceContext<Types>, standard: State): State =>
  /^(EN|DIS)ABLING/.test(recoveryOf(resource)) ? "converging" : standard;
