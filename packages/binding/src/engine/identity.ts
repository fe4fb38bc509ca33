/** What makes two names mean one resource, and one name mean two. */
import { UNVALIDATED_ACCOUNT } from "@hawser/aws";
import { asText, type Fields, type Place, Refusal } from "@hawser/runtime";
import { nameOf } from "../conventions/comparators.ts";
import type { AnyKind, Context } from "../config/config.ts";
import type { BoundKind } from "./object-session.ts";
import { pluck } from "../table/codec.ts";
import { isMember, settingsOf } from "../table/table.ts";

/** True where the user chooses the id, so that a later resource can have it too. */
export function reusesIds({ config: { externalName }, table }: BoundKind): boolean {
  if (["name", "setting"].includes(externalName.strategy) || (externalName.template ?? externalName.keyOf)) return true;
  const keyRead = settingsOf(table).find(({ name }) => name === externalName.uniqueBy)?.read;
  return isMember(keyRead) && keyRead.path.join(".") === externalName.id;
}

/** The id that the record keeps, from any spelling of it: an external name, or the longer form of a name. */
export function plainId({ config: { externalName } }: Pick<BoundKind, "config">, text: string): string {
  const { spelling, full, short = nameOf } = externalName;
  return full ? short(text) : (spelling?.parse(text)?.id ?? text);
}

const isKnownAccount = (text: string): boolean => /^\d{12}$/.test(text) && text !== UNVALIDATED_ACCOUNT;

/** The account's id, for a kind that is named after it. */
export const accountAsId = async ({ config }: BoundKind, context: Context<AnyKind>): Promise<string | undefined> =>
  config.externalName.isAccountId && context.account();

/** The id as the kind's calls take it. */
export async function sentId(bound: BoundKind, context: Context<AnyKind>, id: string): Promise<string> {
  const { full } = bound.config.externalName;
  const { partition, place } = context;
  // No call takes the id, so another account's would lead to this one's setting.
  const account = await accountAsId(bound, context);
  if (account !== undefined && id !== account && [id, account].every(isKnownAccount))
    throw new Refusal(`the external name is ${id}, but the ProviderConfig leads to account ${account}`);
  if (!full) return plainId(bound, id);
  const sent = full(plainId(bound, id), { partition, place, account: await context.account() });
  // Only the name is kept of an ARN, so one from elsewhere would lead to a namesake here.
  if (id.startsWith("arn:") && sent.startsWith("arn:") && id.toLowerCase() !== sent.toLowerCase())
    throw new Refusal(`the external name is ${id}, but the spec and its ProviderConfig lead to ${sent}`);
  return sent;
}

/** Gives one text for every spelling of a resource: by name or by ARN, and in any case where the service ignores it. */
export function addressing(bound: BoundKind): (place: Place, id: string) => string {
  const { config, table } = bound;
  const parts = table.rows.filter(({ role, name }) => role === "place" && !(config.global && name === "region"));
  const idIsName = reusesIds(bound);
  const spellingOf = (name: string, value: string): string =>
    asText(config.fields?.[name]?.meaning?.(value)) ?? nameOf(value);
  return (place, id) => {
    // A template's id only repeats its place.
    const own = config.externalName.template ? "" : idIsName ? nameOf(plainId(bound, id)) : plainId(bound, id);
    const address = [...parts.map(({ name }) => spellingOf(name, place[name] ?? "")), own].join("/");
    return table.namesIgnoreCase ? address.toLowerCase() : address;
  };
}

/** A time counts only once it is `final`: AWS may restate it while it is still making the resource. */
export function incarnationOf({ config }: BoundKind, resource: Fields | undefined, final: boolean): string | undefined {
  const value = config.incarnation === undefined ? undefined : pluck(resource, config.incarnation.split("."));
  if (value instanceof Date) return final ? value.toISOString() : undefined;
  if (typeof value === "number") return final ? String(value) : undefined;
  return asText(value);
}
