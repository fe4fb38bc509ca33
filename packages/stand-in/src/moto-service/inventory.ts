/** A copy of what moto holds, renewed by each write, so that it can be read without waiting for moto. */
import type { Call } from "../calls.ts";
import type { Tags } from "../tags.ts";
import type { Wait } from "../timing.ts";
import type { Context } from "./context.ts";

type AwsTag =
  | { Key?: string | undefined; Value?: string | undefined }
  | { TagKey?: string | undefined; TagValue?: string | undefined };

/** A resource as a listing gives it. */
export interface Item {
  /** Its external name. */
  id: string | undefined;
  /** Default: the id. */
  name?: string | undefined;
  /** Needed only if calls name it by an ARN that holds neither its id nor its name. */
  arn?: string | undefined;
  tags?: Tags | AwsTag[] | undefined;
}

export interface Known {
  id: string;
  name: string;
  arn: string | undefined;
}

/** How to find one kind's resources. */
export interface Listing<Client, State = undefined> {
  /** The kind that these are settings or attachments of, declared earlier. `list` is then called for each of those. */
  of?: string;
  list: (context: Context<Client, State>, parent: Known) => Item[] | Promise<Item[]>;
  /** Adds what the listing lacks, such as tags. Undefined leaves the item out. */
  describe?: (
    context: Context<Client, State>,
    item: Known,
  ) => Partial<Item> | undefined | Promise<Partial<Item> | undefined>;
  /** The operations that concern this kind. Default: all. Others neither renew its list nor miss its new items. */
  operations?: RegExp;
  /** The error for a missing one, where it is not the service's. */
  notFound?: string;
}

/** By managed kind. */
export type Inventory<Client, State = undefined> = Record<string, Listing<Client, State>>;

export interface Entry extends Known {
  kind: string;
  tags: Tags;
  parent: Entry | undefined;
  /** False if `describe` left it out. */
  live: boolean;
  /** Reads miss it until this is over. */
  lag: Wait;
}

export const namesOf = ({ id, name, arn }: Known): string[] => [id, name, ...(arn === undefined ? [] : [arn])];

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const hasMembers = typeof value === "object" && value !== null && !(value instanceof Uint8Array);
  return hasMembers ? Object.values(value).flatMap(stringsIn) : [];
}

function asTags(tags: Item["tags"] = {}): Tags {
  if (!Array.isArray(tags)) return tags;
  const pairs = tags as Record<string, string | undefined>[];
  return Object.fromEntries(pairs.map((tag) => [tag.Key ?? tag.TagKey ?? "", tag.Value ?? tag.TagValue ?? ""]));
}

/** One service's resources in one account and region. */
export class Snapshot<Client, State> {
  private readonly inventory: Inventory<Client, State>;
  private byKind = new Map<string, Entry[]>();

  constructor(inventory: Inventory<Client, State>) {
    this.inventory = inventory;
  }

  get entries(): Entry[] {
    return [...this.byKind.values()].flat().filter(({ live }) => live);
  }

  /**
   * Lists the kinds that the write concerns. An item is described, and its attachments are listed, only if it is new
   * or the write mentions it, so that a write does not cost a call for each resource in the account.
   */
  async renew(context: Context<Client, State>, { operation, input }: Call): Promise<void> {
    const text = stringsIn(input).join("\n").toLowerCase();
    const mentioned = (item: Known): boolean => namesOf(item).some((name) => text.includes(name.toLowerCase()));
    const renewed = new Map<string, Entry[]>();
    const added = new Set<Entry>();

    const relist = async (
      kind: string,
      listing: Listing<Client, State>,
      old: Entry[],
      parent?: Entry,
    ): Promise<Entry[]> => {
      const entries: Entry[] = [];
      const byId = new Map(old.map((entry) => [entry.id, entry]));
      for (const { id, name = id, arn, tags } of await listing.list(context, parent as Known)) {
        if (id === undefined || name === undefined) throw new Error(`A listed ${kind} has no id.`);
        const known = byId.get(id);
        if (known && listing.describe && !mentioned(known) && !(parent && mentioned(parent))) {
          entries.push(known);
          continue;
        }
        const details = listing.describe ? await listing.describe(context, { id, name, arn }) : {};
        // An entry stays the same object while it lives, since its attachments and its token point to it.
        const entry = known?.live ? known : ({ kind, id, parent, lag: context.wait("readLag") } as Entry);
        if (entry !== known) added.add(entry);
        entry.name = details?.name ?? name;
        entry.arn = details?.arn ?? arn;
        entry.tags = asTags(details?.tags ?? tags);
        entry.live = details !== undefined;
        entries.push(entry);
      }
      return entries;
    };

    for (const [kind, listing] of Object.entries(this.inventory)) {
      const old = this.byKind.get(kind) ?? [];
      const concerned = listing.operations?.test(operation) ?? true;
      if (listing.of === undefined) {
        renewed.set(kind, concerned ? await relist(kind, listing, old) : old);
        continue;
      }
      const entries: Entry[] = [];
      for (const parent of renewed.get(listing.of)?.filter(({ live }) => live) ?? []) {
        const own = old.filter((entry) => entry.parent === parent);
        const touched = added.has(parent) || (concerned && [parent, ...own].some(mentioned));
        entries.push(...(touched ? await relist(kind, listing, own, parent) : own));
      }
      renewed.set(kind, entries);
    }
    this.byKind = renewed;
  }
}
