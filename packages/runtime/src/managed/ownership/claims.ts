/**
 * Rule 1: a resource has one holder. This file says how an object stands to a resource, and who goes first. It reads
 * only the objects themselves, so every shard, replica and `hawser plan` comes to the same answer.
 */
import { asText } from "../../json.ts";
import type { ManagedKind, Place } from "../kind.ts";
import { ANNOTATIONS, annotatedTime, annotation, externalNameOf, hasFinalizer, type ManagedObject } from "../object.ts";
import { isPaused, onlyObserves } from "../policies.ts";
import { recoveryOf, reservesKeys } from "../recovery/strategies.ts";
import { survivingRecordOf } from "./lost-record.ts";
import { ownerOf, type ResourceRecord } from "./record.ts";

/** A resource that an object holds or wants. */
export interface Target {
  id: string;
  place: Place;
  account: string | undefined;
  incarnation?: string | undefined;
  /** The create token that it carries. */
  token?: string | undefined;
  /** Its other names, by which an object may mean it. */
  names?: string[];
}

export type Standing =
  | "holder"
  /** Has stored the intent to create it. */
  | "creating"
  /** Has stored a bid, and may already have seen that nobody else has. */
  | "bidder"
  /** Was using it before it had a record of ours, as under provider-upjet-aws. */
  | "inherited"
  /** Names it, and has not had its first pass. */
  | "new"
  /** Names it, and would take it if it could. */
  | "waiting"
  | "observer";

/** Lower goes first. The last part is unique, so there are no ties. */
export type Rank = [tier: number, since: number, owner: string];

export interface Contender {
  object: ManagedObject;
  standing: Standing;
  rank: Rank;
  /** False if one of the two accounts is not known, so that it may mean a namesake in another. */
  certain: boolean;
}

export function addressOf(kind: ManagedKind, place: Place, id: string): string {
  return kind.addressOf?.(place, id) ?? JSON.stringify([Object.entries(place).sort(), id]);
}

const tokenKey = (token: string): string => `token ${token}`;

/** The keys under which the objects that have to do with a target are indexed. */
export function keysOf(kind: ManagedKind, { id, place, token, names = [] }: Target): string[] {
  const addresses = [...new Set([id, ...names])].map((name) => addressOf(kind, place, name));
  return token === undefined ? addresses : [...addresses, tokenKey(token)];
}

/** One way in which an object has to do with a resource. */
interface Stake {
  key: string;
  standing: Standing;
  account?: string | undefined;
  incarnation?: string | undefined;
}

/** The strongest first. `kind` is that of the object that asks, which may differ from this one's. */
export function stakesOf(kind: ManagedKind, object: ManagedObject, record = survivingRecordOf(object)): Stake[] {
  // It has been let go, and only another controller's finalizer keeps it.
  if (object.metadata.deletionTimestamp !== undefined && !hasFinalizer(object)) return [];
  const { id, place, account, incarnation, attempt, twinSearch, claim, observing } = record ?? {};
  const wanting = (standing: Standing): Standing => (onlyObserves(object) ? "observer" : standing);
  const stakes: Stake[] = [];

  if (id !== undefined && place && !observing) {
    stakes.push({ key: addressOf(kind, place, id), standing: wanting("holder"), account, incarnation });
  }
  if (attempt) {
    // Once it has found a stranger under its key, it has no claim to that.
    const targets = reservesKeys(kind) && attempt.stranger === undefined ? [attempt, ...(attempt.elsewhere ?? [])] : [];
    const keys = [tokenKey(attempt.token), ...targets.map((each) => addressOf(kind, each.place, each.key ?? ""))];
    stakes.push(...keys.map((key): Stake => ({ key, standing: "creating", account })));
  }
  // Whatever takes the key while the search lasts would pass for a twin.
  if (twinSearch && recoveryOf(kind).needsFreeKey && object.metadata.deletionTimestamp !== undefined) {
    stakes.push({ key: addressOf(kind, twinSearch.place, twinSearch.key ?? ""), standing: "creating", account });
  }
  if (claim) {
    const standing = wanting(claim.bidding ? "bidder" : claim.inherited ? "inherited" : "waiting");
    stakes.push({ key: addressOf(kind, claim.place, claim.id), standing, account: claim.account });
  }
  if (id !== undefined && place && observing) {
    stakes.push({ key: addressOf(kind, place, id), standing: wanting("waiting"), account });
  }
  const named = namedAddress(kind, object, record);
  if (named !== undefined) {
    const isNew = !record && object.status?.observedGeneration === undefined && !isPaused(object);
    const standing = wanting(isInherited(object, record) ? "inherited" : isNew ? "new" : "waiting");
    stakes.push({ key: named, standing, account: account ?? claim?.account });
  }
  return stakes;
}

/** What the external name points at, while the record does not say. */
function namedAddress(kind: ManagedKind, object: ManagedObject, record: ResourceRecord = {}): string | undefined {
  const byDefault = object.kind === kind.kind && recoveryOf(kind).namedByUser ? object.metadata.name : undefined;
  const name = externalNameOf(object) ?? record.name ?? byDefault;
  const isRecorded = record.id !== undefined && record.place && (name === record.name || name === record.alias);
  if (name === undefined || isRecorded) return undefined;
  const { forProvider, initProvider = {} } = object.spec;
  try {
    return addressOf(kind, kind.placeOf({ forProvider, initProvider, secrets: [] }, name), name);
  } catch {
    // Its parent is not resolved yet.
    return undefined;
  }
}

/** Whether the object was managing a resource though its record, if it has one, does not say which. */
export function isInherited(object: ManagedObject, record: ResourceRecord | undefined): boolean {
  if (record?.claim) return record.claim.inherited === true;
  if (!hasFinalizer(object)) return false;
  // A clone brings the original's finalizer along with its record.
  if (annotation(object, ANNOTATIONS.record) === undefined) return record?.id === undefined;
  return record?.id === undefined && record?.name !== undefined;
}

/** The account in an ARN, which tells where the credentials cannot be asked. */
export const accountIn = (atProvider: Record<string, unknown> | undefined): string | undefined =>
  asText(asText(atProvider?.arn)?.split(":")[4]);

/** The account that another object means, as far as it has said. One that only lays claim has it in the claim. */
export function accountOfPeer(object: ManagedObject): string | undefined {
  const record = survivingRecordOf(object);
  return record?.account ?? record?.claim?.account ?? accountIn(object.status?.atProvider);
}

function configOf({ metadata, spec }: ManagedObject): string {
  const { kind = "", name = "default" } = spec.providerConfigRef ?? {};
  return [kind, kind === "ProviderConfig" ? metadata.namespace : "", name].join("/");
}

/** How `object` stands to the resource that `self` means by `target`, if it has to do with it at all. */
export function contenderOf(
  kind: ManagedKind,
  self: ManagedObject,
  target: Target,
  object: ManagedObject,
): Contender | undefined {
  const keys = keysOf(kind, target);
  const record = survivingRecordOf(object);
  const differ = (a: string | undefined, b: string | undefined): boolean => (a ?? b) !== (b ?? a);
  for (const { key, standing, incarnation, ...stake } of stakesOf(kind, object, record)) {
    const account = stake.account ?? accountIn(object.status?.atProvider);
    if (!keys.includes(key) || differ(account, target.account) || differ(incarnation, target.incarnation)) continue;
    const certain = (account !== undefined && target.account !== undefined) || configOf(object) === configOf(self);
    return { object, standing, certain, rank: rankOf(object, record, standing) };
  }
  return undefined;
}

/**
 * Among holders, whoever has held the resource longest goes first. A restore from backup makes a new object, so no hold
 * is older than its object. An adopter whose time is unknown comes after those, and whoever never used it comes last.
 */
export function rankOf(object: ManagedObject, record: ResourceRecord | undefined, standing: Standing): Rank {
  const born = Date.parse(object.metadata.creationTimestamp ?? "") || Infinity;
  const owner = ownerOf(object);
  if (standing === "creating") return [0, record?.attempt?.since ?? born, owner];
  if (standing !== "holder" && !isInherited(object, record)) return [2, born, owner];
  const ours = Math.max(record?.created ?? 0, record?.adopted ?? 0);
  const since = ours || annotatedTime(object, ANNOTATIONS.createSucceeded);
  if (since === undefined) return [1, born, owner];
  // Kubernetes rounds an object's birth down to the second.
  return [0, since < born ? born + 1000 : since, owner];
}

export function isAhead([tier, since, owner]: Rank, [otherTier, otherSince, otherOwner]: Rank): boolean {
  if (tier !== otherTier) return tier < otherTier;
  return since === otherSince ? owner < otherOwner : since < otherSince;
}

/** Whom an object that wants a resource must give way to, the holder before any other. */
export function blockerOf(rank: Rank, contenders: Contender[]): Contender | undefined {
  const goesFirst = ({ standing, certain, rank: theirs }: Contender): boolean =>
    standing === "creating" ||
    (isAhead(theirs, rank) && (standing === "bidder" || standing === "inherited" || (standing === "new" && certain)));
  return contenders.find(({ standing }) => standing === "holder") ?? contenders.find(goesFirst);
}

/** For an object whose record says that it holds the resource: another with the same record and the better right. */
export function seniorHolderOf(
  object: ManagedObject,
  record: ResourceRecord,
  contenders: Contender[],
): Contender | undefined {
  const rank = rankOf(object, record, "holder");
  // Whoever made a resource does not give it up for what may be a namesake in another account.
  const counts = ({ certain }: Contender): boolean => certain || record.created === undefined;
  return contenders.find((other) => other.standing === "holder" && counts(other) && isAhead(other.rank, rank));
}
