/**
 * GroupMembership and UserGroupMembership both put users in groups, each from one side. An object removes only the
 * pairs that it added or adopted, and none that another object owns and still lists.
 */
import { afterCreate, type Context, type KindTypes, ownItemsOf } from "@hawser/binding";
import { asList, asText, type ManagedObject, type PeerIndex, peerRecord } from "@hawser/runtime";

/** A kind, with the field that names its one user or group, and the field that lists the other side. */
export interface Side {
  kind: string;
  one: "group" | "user";
  many: "users" | "groups";
  index: PeerIndex;
}

const lower = (name: unknown): string => (asText(name) ?? "").toLowerCase();

export const includesName = (names: unknown, name: string): boolean => asList(names).map(lower).includes(lower(name));

const fieldOf = ({ spec }: ManagedObject, name: string): unknown => spec.forProvider[name] ?? spec.initProvider?.[name];

const side = (kind: string, one: Side["one"], many: Side["many"]): Side => ({
  kind,
  one,
  many,
  index: (object) => lower(fieldOf(object, one)),
});

export const BY_GROUP = side("GroupMembership", "group", "users");
export const BY_USER = side("UserGroupMembership", "user", "groups");

type Asker = Pick<Context<KindTypes>, "peers" | "account" | "place">;

async function isOwned(
  { peers, account }: Asker,
  { kind, many, index }: Side,
  one: string,
  item: string,
): Promise<boolean> {
  for (const peer of await peers(kind, { index, key: lower(one) })) {
    const record = peerRecord(peer);
    if (!record?.applied || record.observing || peer.metadata.deletionTimestamp !== undefined) continue;
    if (!includesName(fieldOf(peer, many), item) || !includesName(ownItemsOf(record.applied, many), item)) continue;
    if (record.account === undefined || record.account === (await account())) return true;
  }
  return false;
}

/** What the read hooks add to AWS's answer. */
export interface Shared {
  /** The items that a live object of either kind owns and lists, which may be the one that asks. */
  Owned?: string[];
}

export async function ownedAmong(asker: Asker, from: Side, items: string[]): Promise<string[]> {
  const [one = "", opposite] = [asker.place[from.one], from === BY_GROUP ? BY_USER : BY_GROUP];
  const owned: string[] = [];
  for (const item of items) {
    if ((await isOwned(asker, from, one, item)) || (await isOwned(asker, opposite, item, one))) owned.push(item);
  }
  return owned;
}

export const ownedIn = (resource: object): string[] => (resource as Shared).Owned ?? [];

/** An object that is deleted before it has a record, as one that upstream made can be, owns what it lists. */
export function itemsToRemove(
  { recorded, resource }: Pick<Context<KindTypes>, "recorded"> & { resource: object },
  { many }: Side,
  listed: string[] = [],
): string[] {
  return (recorded ? ownItemsOf(recorded, many) : listed).filter((item) => !includesName(ownedIn(resource), item));
}

/** The create only checks the parent. Each pair is added by an update, which first notes that it is the object's own. */
export const members = { create: afterCreate, lateInit: false, neededForReady: true } as const;
