/** The writes of an update that go to other calls than the kind's own. */
import { asFields, asList, type Fields } from "@hawser/runtime";
import { isVia, type Via } from "../config/cells.ts";
import { put } from "../table/codec.ts";
import type { AnyKind, UpdateContext } from "../config/config.ts";
import { addressOfFound, type BoundKind, unlessCode } from "./object-session.ts";
import { sendEach } from "./refusals.ts";
import { isSame } from "./same.ts";
import { itemChangesOf, sharingOf } from "./shared-sets.ts";
import {
  isSideUpdate,
  type SettingRow,
  settingsOf,
  type SideCall,
  type SideUpdate,
  type SideWrite,
} from "../table/table.ts";
import { isEmpty, toSend } from "../table/values.ts";

type Update = UpdateContext<AnyKind>;
type PerItem = Extract<SideUpdate, { is: "perItem" }>;

interface ItemWrite {
  write: SideWrite;
  sent: unknown;
  name: unknown;
}

/** Before the kind's own update call, after it, or after everything. */
type Turn = "first" | "after" | "last";

/** Gathers the side calls of one update, so that fields which share a call go in one request. */
export class SideWrites {
  readonly #bound: BoundKind;
  readonly #context: Update;
  readonly #requests = new Map<string, Fields>();
  readonly #writes: Record<Turn, (() => Promise<unknown>)[]> = { first: [], after: [], last: [] };

  constructor(bound: BoundKind, context: Update) {
    this.#bound = bound;
    this.#context = context;
  }

  /** Takes the change of a field, and says whether it was one for a side call. */
  take(row: SettingRow, value: unknown): boolean {
    const { update, remove } = row;
    const rule = this.#bound.config.fields?.[row.name];
    if (typeof remove === "object" && remove.call && isEmpty(value)) {
      if (this.#applies(rule?.remove)) this.#request(remove.call, "after");
      return true;
    }
    if (!isSideUpdate(update)) return false;
    if (update.is === "perItem" && sharingOf(this.#bound.config, row.name))
      this.#writes.after.push(() => this.#sendOwnItems(row, update, value));
    else if (update.is === "perItem") this.#writes.after.push(() => this.#sendItems(row, update, value));
    else if (update.is === "via") {
      if (this.#applies(rule?.update))
        put(this.#request(update.call, "after"), update.member, toSend(this.#bound.config, row, value));
    } else if (value === true) this.#request(update.on, update.enclosing ? "first" : "after");
    else this.#request(update.off, update.enclosing ? "last" : "after");
    return true;
  }

  /** A step that finishes a create. */
  takeStep(call: SideCall, cell: Via | undefined): void {
    if (this.#applies(cell)) this.#request(call, "first");
  }

  async send(turn: Turn): Promise<void> {
    for (const write of this.#writes[turn]) await write();
  }

  #applies(cell: unknown): boolean {
    const { spec, resource } = this.#context;
    return !isVia(cell) || (cell.when?.({ spec, resource }) ?? true);
  }

  #request(call: SideCall, turn: Turn): Fields {
    const known = this.#requests.get(call.key);
    if (known) return known;
    const request = addressOfFound(this.#bound, call, this.#context);
    this.#requests.set(call.key, request);
    this.#writes[turn].push(() => this.#call(call, this.#withCompanions(call, request)));
    return request;
  }

  /** Adds the unchanged fields that the call requires, or that a changed one names in `sendWith`. */
  #withCompanions({ key }: SideCall, request: Fields): Fields {
    const { config, table } = this.#bound;
    const { changed, want, have } = this.#context;
    const named = [...changed].flatMap((name) => config.fields?.[name]?.sendWith ?? []);
    for (const row of settingsOf(table)) {
      const { name, update } = row;
      if (!isSideUpdate(update) || update.is !== "via" || update.call.key !== key || changed.has(name)) continue;
      if (update.always ?? named.includes(name))
        put(request, update.member, toSend(config, row, want[name] ?? have[name]));
    }
    return request;
  }

  #call({ name, absent }: SideCall, request: Fields): Promise<unknown> {
    return unlessCode(absent, this.#context.call(name, request));
  }

  /** Removals come first, as in Terraform, so that a swap fits within a limit on the number of items. */
  async #sendItems(row: SettingRow, { add, remove, key, removesFirst }: PerItem, value: unknown): Promise<void> {
    const { spec, have, resource } = this.#context;
    const itemsOf = (list: unknown): unknown[] => (row.many ? asList(list) : [list]).filter((item) => !isEmpty(item));
    const [wanted, live] = [itemsOf(value), itemsOf(have[row.name])];
    const { many, ...item } = row;
    const config = { ...this.#bound.config, fields: withoutListRule(this.#bound.config.fields, row.name) };
    const same = (a: unknown, b: unknown): boolean =>
      isSame(config, item, a, b, { spec, have, resource, strict: false });
    const keyOf = (each: unknown): unknown => (key === undefined ? each : asFields(each)[key]);
    const stays = (old: unknown): boolean =>
      wanted.some((each) => (key === undefined || removesFirst ? same(each, old) : keyOf(each) === keyOf(old)));
    const writes = [
      ...live.filter((old) => !stays(old)).map((old) => ({ write: remove, sent: keyOf(old), name: keyOf(old) })),
      ...wanted
        .filter((each) => !live.some((old) => same(each, old)))
        .map((each) => ({ write: add, sent: each, name: keyOf(each) })),
    ];
    await this.#sendEach(writes);
  }

  #sendOwnItems({ name }: SettingRow, calls: PerItem, value: unknown): Promise<void> {
    const changes = itemChangesOf(this.#bound, name, value, this.#context, this.#context.applied);
    const writesOf = (which: "add" | "remove"): ItemWrite[] =>
      changes[which].map((item) => ({ write: calls[which], sent: item, name: item }));
    return this.#sendEach([...writesOf("remove"), ...writesOf("add")]);
  }

  async #sendEach(writes: ItemWrite[]): Promise<void> {
    const sendAll = async (part: ItemWrite[]): Promise<void> => {
      for (const { write, sent } of part) await this.#sendItem(write, sent);
    };
    await sendEach(writes, sendAll, ({ name }) => String(name));
  }

  #sendItem({ call, member }: SideWrite, item: unknown): Promise<unknown> {
    const request = addressOfFound(this.#bound, call, this.#context);
    put(request, member, item);
    return this.#call(call, request);
  }
}

/** Items are compared one by one here, whatever compares the list as a whole. */
function withoutListRule(
  fields: BoundKind["config"]["fields"],
  name: string,
): NonNullable<BoundKind["config"]["fields"]> {
  const { sameList, ...rule } = fields?.[name] ?? {};
  return { ...fields, [name]: rule };
}
