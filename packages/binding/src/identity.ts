/** What makes two names mean one resource, and one name mean two. */
import { asText, type Fields, type Place } from "@hawser/runtime";
import { nameOf } from "./comparators.ts";
import type { BoundKind } from "./object-session.ts";
import { isMember, settingsOf } from "./table.ts";

/** True where the user chooses the id, so that a later resource can have it too. */
export function reusesIds({ config: { externalName }, table }: BoundKind): boolean {
  if (externalName.strategy === "name" || externalName.template) return true;
  const keyRead = settingsOf(table).find(({ name }) => name === externalName.uniqueBy)?.read;
  return isMember(keyRead) && keyRead.path.join(".") === externalName.id;
}

/** Gives one text for every spelling of a resource: by name or by ARN, and in any case where the service ignores it. */
export function addressing(bound: BoundKind): (place: Place, id: string) => string {
  const { config, table } = bound;
  const parts = table.rows.filter(({ role, name }) => role === "place" && !(config.global && name === "region"));
  const idIsName = reusesIds(bound);
  return (place, id) => {
    // A template's id only repeats its place.
    const own = config.externalName.template ? "" : idIsName ? nameOf(id) : id;
    const address = [...parts.map(({ name }) => nameOf(place[name] ?? "")), own].join("/");
    return table.namesIgnoreCase ? address.toLowerCase() : address;
  };
}

/** A time counts only once it is `final`: AWS may restate it while it is still making the resource. */
export function incarnationOf({ config }: BoundKind, resource: Fields | undefined, final: boolean): string | undefined {
  const value = config.incarnation === undefined ? undefined : resource?.[config.incarnation];
  if (value instanceof Date) return final ? value.toISOString() : undefined;
  return asText(value);
}
