/** Reading: from the SDK's responses to observations. */
import type { Fields, Identity, Place, Search, State } from "@hawser/runtime";
import { asFields, asList, asText, isFields, mapValues, pickBy } from "@hawser/runtime";
import { pluck, take } from "./codec.ts";
import type { AnyKind, Context, ResourceContext } from "./config.ts";
import { incarnationOf } from "./identity.ts";
import { addressOf, type BoundKind, type Found, type ObjectSession, unlessNotFound } from "./object-session.ts";
import { pagesOf } from "./pages.ts";
import { isMember, type Readable } from "./table.ts";
import { asTags, type Tags } from "./tags.ts";
import { extractToken } from "./token.ts";
import { sorted } from "./values.ts";

const STATES: State[] = ["creating", "busy", "converging", "ready", "failed", "deleting"];
/** Our clock and AWS's may disagree by as much as request signing allows. */
const CLOCK_SKEW_MS = 15 * 60_000;

/** `answer` stands for the response to the read call, when that has been got in bulk. */
export async function read(aws: ObjectSession, place: Place, id: string, answer?: Fields): Promise<Found | undefined> {
  const { config, table } = aws;
  const context = await aws.contextAt(place);
  const standard = async (input = addressOf(table.read, place, id)): Promise<Fields | undefined> => {
    const response =
      answer ?? (await unlessNotFound(aws, context.call(table.read.name, { ...config.readWith, ...input })));
    const isItem = (item: Fields): boolean => config.hooks?.isItem?.(item, context, id) ?? true;
    const resource = response && resourceIn(response, table.read.item, isItem);
    if (response && !resource) config.hooks?.confirmAbsent?.(response);
    return resource && table.read.withoutId ? { ...resource, [config.externalName.id]: id } : resource;
  };
  const resource = await (config.hooks?.read ? config.hooks.read(context, id, standard) : standard());
  return resource && observe(aws, context, resource);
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

export async function search(aws: ObjectSession, { place, key, since }: Search): Promise<Found[]> {
  const { config, table } = aws;
  const context = await aws.contextAt(place);
  const found: (Found | undefined)[] = [];
  if (config.hooks?.candidates && key !== undefined) {
    for (const id of await config.hooks.candidates(context, key)) {
      const candidate = await read(aws, place, id);
      if ((candidate?.createdAt ?? Infinity) < (since ?? 0) - CLOCK_SKEW_MS) break;
      found.push(candidate);
    }
  } else if (table.recovery === "name" || !table.list) {
    if (key !== undefined) found.push(await read(aws, place, key));
  } else {
    const keyRow = table.rows.find((row) => row.name === config.externalName.uniqueBy);
    const keyMember = keyRow && "read" in keyRow && isMember(keyRow.read) ? keyRow.read : undefined;
    for (const item of await listAll(aws, context, table.list)) {
      if (keyMember && key !== undefined && (take(item, keyMember) ?? "") !== key) continue;
      const id = String(item[config.externalName.id]);
      found.push(await (table.list.whole ? observe(aws, context, item) : read(aws, place, id)));
    }
  }
  return found.filter((each) => each !== undefined);
}

async function listAll(
  aws: ObjectSession,
  context: Context<AnyKind>,
  list: NonNullable<ObjectSession["table"]["list"]>,
): Promise<Fields[]> {
  const items: Fields[] = [];
  const input = addressOf(list, context.place, undefined);
  // Not found here means that the parent is gone, and its children with it.
  const fetch = async (token: string | undefined): Promise<Fields> =>
    (await unlessNotFound(aws, context.call(list.name, { ...input, [list.page]: token }))) ?? {};
  for await (const page of pagesOf(list.page, fetch)) items.push(...asList(page[list.items]).map(asFields));
  return items;
}

export function identityOf({ config, table }: BoundKind, place: Place, resource: Fields | undefined): Identity {
  const { id: member, parameter, template } = config.externalName;
  const id = template ? template.render(place) : asText(resource?.[member]);
  if (id === undefined) throw new Error(`AWS's answer has no ${member}`);
  const row = table.rows.find(({ name }) => name === parameter);
  const name = row && "read" in row && isMember(row.read) ? asText(take(resource, row.read)) : undefined;
  return { id, externalName: name ?? id };
}

async function observe(aws: ObjectSession, outer: Context<AnyKind>, resource: Fields): Promise<Found | undefined> {
  const { config, table } = aws;
  const context = { ...outer, resource };
  const detail = config.states && asText(resource[config.states.member]);
  if (detail !== undefined && config.states?.gone?.includes(detail)) return undefined;
  const identity = identityOf(aws, context.place, resource);

  const live: Fields = {};
  const pending: Fields = {};
  const echoed: Fields = {};
  for (const row of table.rows) {
    if (!("read" in row) || row.read === "writeOnly") {
      // Upstream's status repeats what cannot be read back, and Compositions may rely on it.
      if (!row.sensitive && !row.specOnly) echoed[row.name] = context.spec[row.name];
      continue;
    }
    live[row.name] = sorted(row, await valueOf(aws, row, context, identity));
    const deferred = row.pending && sorted(row, take(resource, row.pending));
    if (deferred !== undefined && !(Array.isArray(deferred) && deferred.length === 0)) pending[row.name] = deferred;
  }
  if (table.tags) live.tags = await tagsOf(aws, context, live[config.arnField ?? "arn"]);
  const { values, token } = extractToken(config, live);
  let defaultsOwed: Tags = {};
  if (table.tags) {
    const isDefault = (key: string): boolean => Object.hasOwn(aws.defaultTags, key);
    const inSpec = (key: string): boolean => Object.hasOwn(asTags(context.spec.tags), key);
    const all = pickBy(asTags(values.tags), (_value, key) => inSpec(key) || isDefault(key) || !aws.ignoresTag(key));
    // Default tags stay out of `tags`, so that the spec neither takes them in nor removes them.
    values.tags = pickBy(all, (_value, key) => inSpec(key) || !isDefault(key));
    values.tagsAll = all;
    defaultsOwed = pickBy(aws.defaultTags, (value, key) => !inSpec(key) && all[key] !== value);
  }

  const atProvider = pickBy({ ...echoed, ...values }, (value) => value !== undefined);
  const standard = config.states
    ? (STATES.find((state) => config.states?.[state]?.includes(detail ?? "")) ?? "busy")
    : "ready";
  const state = config.hooks?.state?.(context, standard) ?? standard;
  const createdAt = config.createdAt === undefined ? undefined : resource[config.createdAt];
  const connection = pickBy(
    config.hooks?.connection?.(atProvider) ?? {},
    (value) => value !== undefined && value !== "",
  );
  return {
    ...identity,
    place: context.place,
    incarnation: incarnationOf(aws, resource, state !== "creating"),
    state,
    deleteFailed: config.hooks?.deleteFailed?.(resource),
    detail,
    atProvider,
    connection: mapValues(connection, String),
    pending,
    pendingSecrets: config.hooks?.pendingSecrets?.(context),
    secretsPendingIfSent: config.hooks?.secretsPendingIfSent?.(context),
    awaitingReboot: config.hooks?.awaitingReboot?.(context),
    unusable: config.hooks?.unusable?.(context),
    token,
    tags: asTags(values.tags),
    createdAt: createdAt instanceof Date ? createdAt.getTime() : undefined,
    resource,
    defaultsOwed,
    have: {
      ...values,
      ...mapValues(pending, (value, name) => (isFields(value) ? { ...asFields(values[name]), ...value } : value)),
    },
  };
}

/** `have` adds only `pending` to `atProvider`. Comparators may look anywhere in the resource, so all of that counts. */
export function essenceOf({ config, table }: BoundKind, { atProvider, have, resource, ...rest }: Found): unknown {
  const steady = { ...resource };
  for (const name of config.volatile ?? []) {
    const row = table.rows.find((each) => each.name === name);
    if (row && "read" in row && isMember(row.read) && row.read.path.length === 1)
      steady[row.read.path[0] ?? ""] = undefined;
  }
  return [rest, steady];
}

function valueOf(
  { config }: ObjectSession,
  row: Readable,
  context: ResourceContext<AnyKind>,
  identity: Identity,
): unknown {
  if (isMember(row.read)) return take(context.resource, row.read);
  if (row.read === "place") return context.place[row.name];
  if (row.read === "externalName") return identity.externalName;
  const hook = config.fields?.[row.name]?.read;
  return typeof hook === "function" ? hook(context) : undefined;
}

async function tagsOf(
  { table }: ObjectSession,
  { call, resource }: ResourceContext<AnyKind>,
  arn: unknown,
): Promise<unknown> {
  const { list, read: member } = table.tags ?? {};
  if (list) return take(await call(list.name, { [list.arn]: arn }), list.tags) ?? {};
  return (member && take(resource, member)) ?? {};
}
