/** Reading for a whole batch of polls at once, as the kind's `bulk` says. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { AwsError, type AwsSession, isRead } from "@hawser/aws";
import { asFields, asList, asText, type Fields, type ManagedKind, type Place, type PollBatch } from "@hawser/runtime";
import type { BulkRead } from "../config/bulk-read.ts";
import type { AnyKind, Context } from "../config/config.ts";
import { pluck } from "../table/codec.ts";
import { plainId } from "./identity.ts";
import { addressOf, type BoundKind, type Found, type ObjectSession } from "./object-session.ts";
import { observe } from "./observe.ts";
import { pagesOfCall } from "../conventions/pages.ts";
import { itemsIn, pagedTable, read } from "./read.ts";
import type { Address } from "../table/table.ts";

/** What the polls of one batch share. */
interface Shared {
  /** By subject, in lower case. */
  items: Promise<Map<string, Fields>>;
  /** The last few further reads of its members, such as those of a common parent. */
  reads: Map<string, Promise<Fields>>;
}

const MAX_SHARED_READS = 16;

/** By session as well, since a ProviderConfig can change in the middle of a batch. */
const batches = new WeakMap<PollBatch, WeakMap<AwsSession, Shared>>();

/** The member of the read that tells one resource from its neighbours: the id, or else the parent that it is part of. */
function subjectOf({ config, table: { read: call } }: BoundKind): Address | undefined {
  if (config.bulk?.by === "hook") return { member: config.externalName.id, from: "id" };
  return call.address.find(({ from }) => from === "id") ?? (call.match ? undefined : call.address[0]);
}

/** Where the read call's response has that subject: the resource itself, or the parent that `isItem` picks it from. */
function pathToSubject(bound: BoundKind): string[] {
  const { item } = bound.table.read;
  const isParent = subjectOf(bound)?.from !== "id" && bound.config.hooks?.isItem !== undefined && item.includes("0");
  return isParent ? item.slice(0, item.indexOf("0") + 1) : item;
}

/** Such resources are each picked from the same request's pages, so a batch need only share those. */
const picksFromOneListing = (bound: BoundKind): boolean => bound.table.read.match !== undefined && !subjectOf(bound);

const valueOf = (address: Address | undefined, place: Place, id: string): string =>
  address === undefined || address.from === "id" ? id : (place[address.from.place] ?? "");

export function bulkOf(bound: BoundKind): ManagedKind["bulk"] {
  const { bulk } = bound.config;
  const subject = subjectOf(bound);
  const common = bound.table.read.address.filter((address) => address !== subject);
  return (
    bulk && {
      size: "size" in bulk ? bulk.size : Infinity,
      seatOf: (place, id) => ({
        group: [place.region, ...common.map((address) => valueOf(address, place, id))].join("/"),
        subject: valueOf(subject, place, id),
      }),
    }
  );
}

/** Undefined when the shared answer does not hold the resource, for whatever reason. */
export async function readInBatch(
  aws: ObjectSession,
  place: Place,
  id: string,
  batch: PollBatch,
): Promise<Found | undefined> {
  const { bulk } = aws.config;
  if (!bulk) return undefined;
  const [session, context] = await Promise.all([aws.sessionIn(place.region ?? ""), aws.contextAt(place)]);
  const bySession = batches.get(batch) ?? new WeakMap<AwsSession, Shared>();
  const shared: Shared = bySession.get(session) ?? {
    items: picksFromOneListing(aws)
      ? Promise.resolve(new Map<string, Fields>())
      : fetchItems(aws, bulk, context, batch),
    reads: new Map(),
  };
  batches.set(batch, bySession.set(session, shared));
  const sharing = { ...aws, contextAt: () => Promise.resolve({ ...context, call: sharingReads(context, shared) }) };
  if (picksFromOneListing(aws)) return read(sharing, place, id);

  const item = (await shared.items).get(valueOf(subjectOf(aws), place, id).toLowerCase());
  if (!item) return undefined;
  // Those who waited for the answer go on one by one: interleaved, their garbage would outlive the young generation.
  await nextTurn();
  if (bulk.by === "hook") return observe(aws, context, item);
  if (bulk.by === "partialListing") {
    const call = seldomBeside(aws, context, Object.fromEntries(bulk.shows.map((member) => [member, item[member]])));
    return read({ ...aws, contextAt: () => Promise.resolve({ ...context, call }) }, place, id);
  }
  const answer = pathToSubject(aws).reduceRight<unknown>(
    (inner, step) => (step === "0" ? [inner] : { [step]: inner }),
    item,
  );
  return read(sharing, place, id, asFields(answer));
}

/** Reuses the last answers, and brings that of the read call up to date with what the listing has `shown`. */
function seldomBeside({ table }: BoundKind, { call }: Context<AnyKind>, shown: Fields): Context<AnyKind>["call"] {
  return async (operation, input, options) => {
    const answer = await call(operation, input, { ...options, seldom: true });
    const [member = ""] = table.read.item;
    return operation === table.read.name ? { ...answer, [member]: { ...asFields(answer[member]), ...shown } } : answer;
  };
}

function sharingReads({ call }: Context<AnyKind>, { reads }: Shared): Context<AnyKind>["call"] {
  return (operation, input, options) => {
    if (!isRead(operation)) return call(operation, input, options);
    const key = JSON.stringify([operation, input, options]);
    const answer = reads.get(key) ?? call(operation, input, options);
    reads.delete(key);
    reads.set(key, answer);
    if (reads.size > MAX_SHARED_READS) reads.delete(reads.keys().next().value ?? "");
    return answer;
  };
}

async function fetchItems(
  aws: ObjectSession,
  bulk: BulkRead,
  context: Context<AnyKind>,
  batch: PollBatch,
): Promise<Map<string, Fields>> {
  const { config } = aws;
  const subject = subjectOf(aws);
  // A request's list of parents, such as `VpcIds`, is named after the member that each item has.
  const parentMember = subject?.asList ? subject.member.replace(/s$/, "") : subject?.member;
  const keyMember = subject?.from === "id" ? config.externalName.id : (parentMember ?? "");
  const wanted = new Set(batch.subjects.map((each) => each.toLowerCase()));
  const items = new Map<string, Fields>();
  const subjects = [...new Set(batch.subjects)];
  const keep = (all: Fields[] = []): void => {
    for (const item of all) {
      const key = plainId(aws, asText(item[keyMember]) ?? "").toLowerCase();
      if (wanted.delete(key)) items.set(key, item);
    }
  };
  try {
    if (bulk.by === "hook") {
      keep(await config.hooks?.readMany?.(context, subjects));
      return items;
    }
    const { operation, input, list } = requestOf(aws, bulk, context.place, subjects);
    const table = pagedTable(aws.table);
    let pages = 0;
    for await (const page of pagesOfCall(table, context.call, operation, input)) {
      keep(itemsIn(aws, asList(pluck(page, list)).flat()));
      if (wanted.size === 0 || !page[table.paging?.[operation]?.output ?? ""]) break;
      // The cost must follow what we manage, however much else the account holds.
      if (++pages < batch.subjects.length / 2) continue;
      if (items.size <= pages) batch.giveUp("the listing costs as many calls as it saves");
      break;
    }
  } catch (error) {
    // Throttling, an outage or bad credentials would meet each single read too.
    if (!(error instanceof AwsError) || (error.class !== "denied" && error.class !== "refused")) throw error;
    if (!config.notFound?.includes(error.code)) batch.giveUp(error.message);
  }
  return items;
}

function requestOf(
  { config, table }: BoundKind,
  bulk: Exclude<BulkRead, { by: "hook" }>,
  place: Place,
  subjects: string[],
): { operation: string; input: Fields; list: string[] } {
  if (bulk.by === "partialListing") return { operation: bulk.operation, input: { ...bulk.with }, list: [bulk.items] };
  if (bulk.by === "listing" && table.list) {
    const { name, items } = table.list;
    return {
      operation: name,
      input: { ...addressOf(table.list, place, undefined), ...bulk.with },
      list: [items],
    };
  }
  const subject = subjectOf({ config, table });
  const common = { ...table.read, address: table.read.address.filter((address) => address !== subject) };
  const which =
    bulk.by === "listing"
      ? bulk.with
      : bulk.by === "ids"
        ? { [bulk.member]: subjects }
        : { [bulk.member ?? "Filters"]: [{ Name: bulk.name, Values: subjects }] };
  const input = { ...config.readWith, ...addressOf(common, place, undefined), ...which };
  // The items may be spread over the items of another list, as instances are over reservations.
  const list = pathToSubject({ config, table })
    .slice(0, -1)
    .map((step) => (step === "0" ? "*" : step));
  return { operation: table.read.name, input, list };
}
