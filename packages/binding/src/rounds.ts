/** Reading for a whole round of polls at once, as the kind's `bulk` says. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { AwsError, type AwsSession, isRead } from "@hawser/aws";
import { asFields, asList, asText, type Fields, type ManagedKind, type Place, type Round } from "@hawser/runtime";
import type { BulkRead } from "./bulk-read.ts";
import type { AnyKind, Context } from "./config.ts";
import { addressOf, type BoundKind, type Found, type Line } from "./line.ts";
import { read } from "./observe.ts";
import { pagesOf } from "./pages.ts";
import type { Address } from "./table.ts";

/** What the polls of one round share. */
interface Shared {
  /** By subject, in lower case. */
  items: Promise<Map<string, Fields>>;
  /** The last few further reads of its members, such as those of a common parent. */
  reads: Map<string, Promise<Fields>>;
}

const MAX_SHARED_READS = 16;

/** By session as well, since a ProviderConfig can change in the middle of a round. */
const rounds = new WeakMap<Round, WeakMap<AwsSession, Shared>>();

/** The member of the read that tells one resource from its neighbours: the id, or else the parent that it is part of. */
function subjectOf({ table: { read: call } }: BoundKind): Address | undefined {
  return call.address.find(({ from }) => from === "id") ?? call.address[0];
}

const valueOf = (address: Address | undefined, place: Place, id: string): string =>
  address === undefined || address.from === "id" ? id : (place[address.from.place] ?? "");

export function bulkOf(bound: BoundKind): ManagedKind["bulk"] {
  const { bulk } = bound.config;
  const subject = subjectOf(bound);
  const common = bound.table.read.address.filter((address) => address !== subject);
  return (
    bulk && {
      size: bulk.by === "listing" ? Infinity : bulk.size,
      seatOf: (place, id) => ({
        group: [place.region, ...common.map((address) => valueOf(address, place, id))].join("/"),
        subject: valueOf(subject, place, id),
      }),
    }
  );
}

/** Undefined when the shared answer does not hold the resource, for whatever reason. */
export async function readInRound(line: Line, place: Place, id: string, round: Round): Promise<Found | undefined> {
  const { bulk } = line.config;
  if (!bulk) return undefined;
  const [session, context] = await Promise.all([line.sessionIn(place.region ?? ""), line.contextAt(place)]);
  const bySession = rounds.get(round) ?? new WeakMap<AwsSession, Shared>();
  const shared = bySession.get(session) ?? { items: fetchItems(line, bulk, context, round), reads: new Map() };
  rounds.set(round, bySession.set(session, shared));

  const item = (await shared.items).get(valueOf(subjectOf(line), place, id).toLowerCase());
  if (!item) return undefined;
  // Those who waited for the answer go on one by one: interleaved, their garbage would outlive the young generation.
  await nextTurn();
  const [member, index] = line.table.read.item;
  const answer = member === undefined ? item : { [member]: index === undefined ? item : [item] };
  const sharing = { ...context, call: sharingReads(context, shared) };
  return read({ ...line, contextAt: () => Promise.resolve(sharing) }, place, id, answer);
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
  line: Line,
  bulk: BulkRead,
  context: Context<AnyKind>,
  round: Round,
): Promise<Map<string, Fields>> {
  const { config } = line;
  const subject = subjectOf(line);
  const keyMember = subject?.from === "id" ? config.externalName.id : (subject?.member ?? "");
  const wanted = new Set(round.subjects.map((each) => each.toLowerCase()));
  const items = new Map<string, Fields>();
  const { operation, input, list, pageMember } = requestOf(line, bulk, context.place, [...new Set(round.subjects)]);
  try {
    let pages = 0;
    for await (const page of pagesOf(pageMember, (token) =>
      context.call(operation, { ...input, [pageMember]: token }),
    )) {
      for (const item of asList(page[list]).map(asFields)) {
        const key = asText(item[keyMember])?.toLowerCase() ?? "";
        if (wanted.delete(key)) items.set(key, item);
      }
      if (wanted.size === 0 || !page[pageMember]) break;
      // The cost must follow what we manage, however much else the account holds.
      if (++pages < round.subjects.length / 2) continue;
      if (items.size <= pages) round.giveUp("the listing costs as many calls as it saves");
      break;
    }
  } catch (error) {
    // Throttling, an outage or bad credentials would meet each single read too.
    if (!(error instanceof AwsError) || (error.class !== "denied" && error.class !== "refused")) throw error;
    if (!config.notFound?.includes(error.code)) round.giveUp(error.message);
  }
  return items;
}

function requestOf(
  { config, table }: BoundKind,
  bulk: BulkRead,
  place: Place,
  subjects: string[],
): { operation: string; input: Fields; list: string; pageMember: string } {
  if (bulk.by === "listing" && table.list) {
    const { name, items, page } = table.list;
    return {
      operation: name,
      input: { ...addressOf(table.list, place, undefined), ...bulk.with },
      list: items,
      pageMember: page,
    };
  }
  const subject = subjectOf({ config, table });
  const common = { ...table.read, address: table.read.address.filter((address) => address !== subject) };
  const which =
    bulk.by === "listing"
      ? bulk.with
      : bulk.by === "ids"
        ? { [bulk.member]: subjects }
        : { Filters: [{ Name: bulk.name, Values: subjects }] };
  const input = { ...config.readWith, ...addressOf(common, place, undefined), ...which };
  // Without a list call the table names no paging member. A service that has another gives one page, and the rest are read singly.
  return {
    operation: table.read.name,
    input,
    list: table.read.item[0] ?? "",
    pageMember: table.list?.page ?? "Marker",
  };
}
