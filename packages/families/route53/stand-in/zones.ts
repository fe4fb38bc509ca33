/** Zones stay in moto, which makes a second one for a repeated reference and a delegation set for each. */
import type * as sdk from "@aws-sdk/client-route-53";
import { AwsError } from "@hawser/stand-in";
import { NAME_SERVERS } from "./delegation-sets.ts";
import {
  accepted,
  bare,
  invalid,
  respelt,
  type Route53Inventory,
  type Route53Mends,
  type State,
  type Zone,
} from "./state.ts";

function recoveryOf({ recovery }: Zone): sdk.AcceleratedRecoveryStatus {
  if (!recovery) return "DISABLED";
  return `${recovery.on ? "EN" : "DIS"}ABL${recovery.change.isOver() ? "ED" : "ING"}`;
}

function shown(state: State, inMoto: sdk.HostedZone | undefined): sdk.HostedZone {
  const zone = state.zones.need(inMoto?.Id);
  return {
    ...{ Id: inMoto?.Id, Name: zone.name, CallerReference: inMoto?.CallerReference },
    // moto prints Python's word for a comment that is empty.
    Config: { PrivateZone: zone.isPrivate, Comment: inMoto?.Config?.Comment?.replace(/^None$/, "") || undefined },
    ResourceRecordSetCount: zone.records.length,
    ...(!zone.isPrivate && { Features: { AcceleratedRecoveryStatus: recoveryOf(zone) } }),
  };
}

function ownRecordsOf(Name: string, servers: string[] = []): sdk.ResourceRecordSet[] {
  const authority = `${servers[0] ?? ""}. awsdns-hostmaster.amazon.com. 1 7200 900 1209600 86400`;
  return [
    { Name, Type: "NS", TTL: 172_800, ResourceRecords: servers.map((server) => ({ Value: `${server}.` })) },
    { Name, Type: "SOA", TTL: 900, ResourceRecords: [{ Value: authority }] },
  ];
}

export const zoneInventory: Route53Inventory = {
  Zone: { list: ({ state }) => [...state.zones.values()].map(({ id }) => ({ id, tags: state.tags.get(id) })) },
};

export const zoneMends: Route53Mends = {
  async CreateHostedZone({ DelegationSetId, HostedZoneConfig, ...input }, { moto, state }) {
    state.checkUnspent("HostedZoneAlreadyExists", input.CallerReference);
    const isPrivate = input.VPC !== undefined;
    if (isPrivate && DelegationSetId) throw invalid("A private zone cannot have a delegation set.");
    const delegation = DelegationSetId ? state.delegationSets.need(DelegationSetId) : { NameServers: NAME_SERVERS };
    const config = { Comment: HostedZoneConfig?.Comment ?? "" };
    const { HostedZone, Location } = await moto.createHostedZone({ ...input, HostedZoneConfig: config });
    state.spend("HostedZoneAlreadyExists", input.CallerReference);
    const [id, name] = [bare(HostedZone?.Id), respelt(input.Name)];
    const records = ownRecordsOf(name, delegation.NameServers);
    state.zones.set(id, { id, name, isPrivate, delegation, records, authorized: [], isSigned: false });
    return { ...accepted(), HostedZone: shown(state, HostedZone), Location, DelegationSet: delegation, VPC: input.VPC };
  },
  async GetHostedZone(input, { moto, state }) {
    const { HostedZone, VPCs } = await moto.getHostedZone(input);
    const { isPrivate, delegation } = state.zones.need(input.Id);
    return { HostedZone: shown(state, HostedZone), ...(isPrivate ? { VPCs } : { DelegationSet: delegation }) };
  },
  async ListHostedZones(input, { moto, state }) {
    const page = await moto.listHostedZones(input);
    const known = page.HostedZones?.filter(({ Id }) => state.zones.has(bare(Id)));
    return { ...page, HostedZones: known?.map((zone) => shown(state, zone)) };
  },
  UpdateHostedZoneFeatures({ HostedZoneId, EnableAcceleratedRecovery: on }, { state, wait }) {
    const zone = state.zones.need(HostedZoneId);
    if (zone.isPrivate && on) throw invalid("Only a public zone can have accelerated recovery.");
    if (on !== undefined && on !== (zone.recovery?.on ?? false))
      zone.recovery = { on, change: wait("acceleratedRecoveryChange") };
    return {};
  },
  async DeleteHostedZone(input, { moto, all, state }) {
    const zone = state.zones.need(input.Id);
    if (zone.records.length > 2 || zone.isSigned)
      throw new AwsError("HostedZoneNotEmpty", "The zone has other records than its own, or is signed.");
    if (recoveryOf(zone) !== "DISABLED") throw invalid("The zone has accelerated recovery.");
    // moto keeps the query logging of a zone that is gone.
    for (const { Id, HostedZoneId } of await all("ListQueryLoggingConfigs", "QueryLoggingConfigs"))
      if (HostedZoneId === zone.id) await moto.deleteQueryLoggingConfig({ Id });
    await moto.deleteHostedZone(input);
    state.zones.delete(zone.id);
    return accepted();
  },
};
