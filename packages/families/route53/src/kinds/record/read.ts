/** There is no read of one record. The listing begins at a name, and so gives a neighbour for one that is absent. */
import { undefinedOn } from "@hawser/aws";
import type { Context } from "@hawser/binding";
import { bareId } from "../../ids.ts";
import { fullName, plainName } from "../../names.ts";
import { PAGE_SIZE, recordSetPages } from "../../record-sets.ts";
import { type FoundRecord, idOf, inItsZone, parseKey, type Types, type Zone } from "./identity.ts";

export async function zoneOf({ call, place }: Context<Types>): Promise<{ zone: Zone; size: number }> {
  const id = bareId(place.zoneId);
  const { HostedZone } = await call("GetHostedZone", { Id: id });
  return { zone: { id, name: plainName(HostedZone?.Name) }, size: HostedZone?.ResourceRecordSetCount ?? 0 };
}

async function find(context: Context<Types>, text: string): Promise<FoundRecord | undefined> {
  const key = parseKey(text);
  if (!key) return undefined;
  const { zone } = await zoneOf(context);
  const [id, name] = [idOf(key, zone), fullName(key.name, zone.name)];
  const start = { StartRecordName: `${name}.`, StartRecordType: key.type };
  const size = key.setIdentifier === undefined ? { MaxItems: 1 } : {};
  for await (const page of recordSetPages(context.call, { HostedZoneId: zone.id, ...start, ...size })) {
    const found = page.ResourceRecordSets?.map((set) => inItsZone(set, zone)).find(({ RecordId }) => RecordId === id);
    const hasMoreAlike = plainName(page.NextRecordName) === name && page.NextRecordType === key.type;
    // A record with no set identifier is the only one of its name and type.
    if (found ?? (!hasMoreAlike || key.setIdentifier === undefined)) return found;
  }
  return undefined;
}

export const readRecord = (context: Context<Types>, id: string): Promise<FoundRecord | undefined> =>
  undefinedOn("NoSuchHostedZone", find(context, id));

/** Lists the zone, unless that takes more calls than reading each, which takes two. */
export async function readRecords(context: Context<Types>, ids: readonly string[]): Promise<FoundRecord[]> {
  const { zone, size } = await zoneOf(context);
  if (Math.ceil(size / PAGE_SIZE) >= 2 * ids.length) return [];
  const wanted = new Set(ids);
  const found: FoundRecord[] = [];
  for await (const { ResourceRecordSets = [] } of recordSetPages(context.call, { HostedZoneId: zone.id })) {
    found.push(
      ...ResourceRecordSets.map((set) => inItsZone(set, zone)).filter(({ RecordId }) => wanted.delete(RecordId)),
    );
    if (wanted.size === 0) break;
  }
  return found;
}
