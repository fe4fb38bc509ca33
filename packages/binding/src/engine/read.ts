/** Finding resources: one by its id, or all that a lost create may have made. */
import { asFields, asKey, asList, type Fields, isFields, pickBy, type Place, type Search } from "@hawser/runtime";
import { pluck, take } from "../table/codec.ts";
import type { AnyKind, Context } from "../config/config.ts";
import { plainId, sentId } from "./identity.ts";
import {
  addressOf,
  type BoundKind,
  type Found,
  type ObjectSession,
  placePart,
  unlessNotFound,
} from "./object-session.ts";
import { observe } from "./observe.ts";
import { pagesOfCall } from "../conventions/pages.ts";
import { tokenInReference } from "../conventions/token.ts";
import { isSame } from "./same.ts";
import { isMember, type Table } from "../table/table.ts";

/** Our clock and AWS's may disagree by as much as request signing allows. */
const CLOCK_SKEW_MS = 15 * 60_000;

/** `answer` stands for the response to the read call, when that has been got in bulk. */
export async function read(
  aws: ObjectSession,
  place: Place,
  name: string,
  answer?: Fields,
): Promise<Found | undefined> {
  const { config, table } = aws;
  const context = await aws.contextAt(place);
  const id = await sentId(aws, context, name);
  const standard = async (address = addressOf(table.read, place, id)): Promise<Fields | undefined> => {
    const input = { ...config.readWith, ...address };
    if (table.read.match) return unlessNotFound(aws, pick(aws, context, id, input, answer));
    const response = answer ?? (await unlessNotFound(aws, context.call(table.read.name, input)));
    const isItem = (item: Fields): boolean => config.hooks?.isItem?.(item, context, id) ?? true;
    const resource = response && resourceIn(response, table.read.item, isItem);
    if (response && !resource) config.hooks?.confirmAbsent?.(response);
    return resource && table.read.withoutId ? { ...resource, [config.externalName.id]: id } : resource;
  };
  const resource = await (config.hooks?.read ? config.hooks.read(context, id, standard) : standard());
  return resource && observe(aws, context, resource);
}

/** The items of a listing. One that has only names gives each as the resource's id. */
export const itemsIn = ({ config }: BoundKind, list: unknown): Fields[] =>
  asList(list).map((item) => (isFields(item) ? item : { [config.externalName.id]: item }));

/** A listing may begin at our name or go by its prefix, so only an exact match is the resource. */
async function pick(
  bound: BoundKind,
  context: Context<AnyKind>,
  id: string,
  input: Fields,
  answer: Fields | undefined,
): Promise<Fields | undefined> {
  const { config, table } = bound;
  const { name, item, match = [] } = table.read;
  const fold = (value: unknown): unknown =>
    table.namesIgnoreCase && typeof value === "string" ? value.toLowerCase() : value;
  const isOurs = (resource: Fields): boolean =>
    match.every(({ member, from }) => {
      const [want, have] = [from === "id" ? id : placePart(from, context.place), resource[member]];
      const row = from === "id" ? undefined : table.rows.find((each) => each.name === from.place);
      const sides = { spec: context.spec, have: {}, resource, strict: true };
      return fold(want) === fold(have) || (row !== undefined && isSame(config, row, want, have, sides));
    }) &&
    (config.hooks?.isItem?.(resource, context, id) ?? true);
  for await (const page of answer ? [answer] : pagesOfCall(table, context.call, name, input)) {
    const resource = itemsIn(bound, pluck(page, item.slice(0, -1))).find(isOurs);
    if (resource) return resource;
  }
  return undefined;
}

/** What stands beside a lone resource in a response, such as its tags, belongs to it. */
export function resourceIn(
  response: Fields,
  item: string[],
  isItem = (_item: Fields): boolean => true,
): Fields | undefined {
  if (item.at(-1) === "0")
    return asList(pluck(response, item.slice(0, -1)))
      .map(asFields)
      .find(isItem);
  const resource = pluck(response, item);
  if (!isFields(resource)) return undefined;
  return item.length === 1 ? { ...pickBy(response, (_value, name) => name !== item[0]), ...resource } : resource;
}

export async function search(
  aws: ObjectSession,
  { place, key, beforeFirstCreate = false, since, token }: Search,
): Promise<Found[]> {
  const { config, table } = aws;
  // Such a create only answers, as an encryption does. With the answer lost there is nothing to find.
  if (table.issued && !table.delete) return [];
  const context = await aws.contextAt(place);
  const found: (Found | undefined)[] = [];
  if (config.token === "id" && key !== undefined) {
    const made = await read(aws, place, key);
    found.push(made && { ...made, token: key });
  } else if (config.hooks?.candidates && (key !== undefined || config.externalName.uniqueBy === undefined)) {
    for (const id of await config.hooks.candidates(context, key ?? "", token, beforeFirstCreate)) {
      const candidate = await read(aws, place, id);
      if ((candidate?.createdAt ?? Infinity) < (since ?? 0) - CLOCK_SKEW_MS) break;
      found.push(candidate);
    }
  } else if (table.recovery === "name" || !table.list) {
    if (key !== undefined) found.push(await read(aws, place, key));
  } else found.push(...(await searchListing(aws, context, table.list, { key, token })));
  return found.filter((each) => each !== undefined).filter(({ resource }) => config.hooks?.isSet?.(resource) ?? true);
}

async function searchListing(
  aws: ObjectSession,
  context: Context<AnyKind>,
  list: NonNullable<Table["list"]>,
  { key, token }: Pick<Search, "key" | "token">,
): Promise<(Found | undefined)[]> {
  const { id: idMember, uniqueBy } = aws.config.externalName;
  const keyRow = key === undefined ? undefined : aws.table.rows.find((row) => row.name === uniqueBy);
  const keyMember = !list.ids && keyRow && "read" in keyRow && isMember(keyRow.read) ? keyRow.read : undefined;
  // Not found here means that the parent is gone, and its children with it.
  const items = (await unlessNotFound(aws, listAll(aws, context, list))) ?? [];
  const found: (Found | undefined)[] = [];
  const { token: carrier, idempotencyToken = "" } = aws.config;
  for (const item of items) {
    if (carrier === "reference" && token !== undefined && tokenInReference(item[idempotencyToken]) !== token) continue;
    if (keyMember && (asKey(take(item, keyMember)) ?? "") !== key) continue;
    const each = await (list.whole
      ? observe(aws, context, item)
      : read(aws, context.place, plainId(aws, String(item[idMember]))));
    // A listing of ids does not show the key, so it is checked after the read.
    if (!list.ids || !keyRow || (asKey(each?.have[keyRow.name]) ?? "") === key) found.push(each);
  }
  return found;
}

async function listAll(
  bound: BoundKind,
  { call, place }: Context<AnyKind>,
  list: NonNullable<Table["list"]>,
): Promise<Fields[]> {
  const items: Fields[] = [];
  for await (const page of pagesOfCall(pagedTable(bound.table), call, list.name, addressOf(list, place, undefined))) {
    items.push(...itemsIn(bound, pluck(page, list.ids ?? [list.items])));
  }
  return items;
}

/** A table from the first release names one member, for the list call alone. */
export const pagedTable = ({ paging, list }: Table): Pick<Table, "paging"> => ({
  paging: paging ?? (list?.page ? { [list.name]: { input: list.page, output: list.page } } : {}),
});
