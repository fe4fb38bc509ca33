/**
 * A set of names that others add to as well, such as a group's users. An object removes only the items that are its
 * own, and the record has an entry for each: owed from before the call that adds it, so that a crash loses none.
 */
import { type Applied, asList, type Change } from "@hawser/runtime";
import type { KindConfig } from "../config/config.ts";
import type { BoundKind, Found } from "./object-session.ts";

const OWN = "own";
/** The spec lists it, and somebody else had added it. */
const FOUND = "found";

const entryOf = (field: string, item: string): string => `${field}[${item}]`;

function recordedItems(applied: Applied, field: string): [item: string, mark: string][] {
  return Object.entries(applied)
    .filter(([entry]) => entry.startsWith(`${field}[`))
    .map(([entry, mark]) => [entry.slice(field.length + 1, -1), mark]);
}

/** The items that the object with this record added, or took over. */
export const ownItemsOf = (applied: Applied, field: string): string[] =>
  recordedItems(applied, field).flatMap(([item, mark]) => (mark === FOUND ? [] : item));

export function sharingOf(
  { fields }: KindConfig,
  field: string,
): ((resource: Found["resource"]) => string[]) | undefined {
  const cell = fields?.[field]?.update;
  return typeof cell === "object" && cell.is === "perItem" ? cell.shared : undefined;
}

export interface ItemChanges {
  add: string[];
  remove: string[];
  /** The record's entries once those calls are made. */
  whenSent: Change["applied"];
  /** The entries that change with no call. */
  atOnce: Change["applied"];
  /** Items that have left the spec and stay, since they were never this object's. */
  left: string[];
}

/** With no `applied` the object is adopting its resource, and takes over the items that it lists. */
export function itemChangesOf(
  { config, table }: BoundKind,
  field: string,
  want: unknown,
  { have, resource }: Pick<Found, "have" | "resource">,
  applied: Applied | undefined,
): ItemChanges {
  const keyOf = (item: string): string => (table.namesIgnoreCase ? item.toLowerCase() : item);
  const keysOf = (items: unknown): Set<string> => new Set(asList(items).map(String).map(keyOf));
  const [live, ofOtherObjects] = [keysOf(have[field]), keysOf(sharingOf(config, field)?.(resource))];
  const wanted = new Map(asList(want).map((item) => [keyOf(String(item)), String(item)]));
  const recorded = new Map(recordedItems(applied ?? {}, field).map((each) => [keyOf(each[0]), each]));
  const changes: ItemChanges = { add: [], remove: [], whenSent: {}, atOnce: {}, left: [] };

  for (const [key, item] of wanted) {
    const [recordedAs = item, mark = FOUND] = recorded.get(key) ?? [];
    // Objects that list the same item own it together, and the last to drop it removes it.
    const isOwn = !applied || mark !== FOUND || ofOtherObjects.has(key);
    if (live.has(key)) changes.atOnce[entryOf(field, recordedAs)] = isOwn ? OWN : FOUND;
    else {
      changes.add.push(item);
      changes.whenSent[entryOf(field, recordedAs)] = OWN;
    }
  }
  for (const [key, [item, mark]] of recorded) {
    if (wanted.has(key)) continue;
    // Whether or not the read shows it: that may lag the call that added it.
    const removes = mark !== FOUND && !ofOtherObjects.has(key);
    changes[removes ? "whenSent" : "atOnce"][entryOf(field, item)] = undefined;
    if (removes) changes.remove.push(item);
    else if (mark === FOUND && live.has(key)) changes.left.push(item);
  }
  return changes;
}
