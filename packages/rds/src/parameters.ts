/** The parameters of a group. Groups for instances and for clusters differ only in the calls that they pass in. */
import type { ApplyMethod, Parameter } from "@aws-sdk/client-rds";
import { pagesOf } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";

/** A parameter as the spec and the status spell it. */
export interface Entry {
  name?: string | undefined;
  value?: string | undefined;
  applyMethod?: string | undefined;
}

type Describe = (query: { Source?: string; Marker?: string }) => Promise<{
  Parameters?: Parameter[] | undefined;
  Marker?: string | undefined;
}>;
type Send = (parameters: Parameter[]) => Promise<unknown>;

const MOST_PER_CALL = 20;

/** AWS checks these against each other, so a change to several of them must arrive in one call. */
const INTERDEPENDENT = [
  /^(character_set|collation)_/,
  /^(gtid.mode|enforce_gtid_consistency)$/,
  /^(aurora_enhanced_binlog|binlog_(backup|format|replication_globaldb))$/,
  /^ssl_(min|max)_protocol_version$/,
  /^(password_encryption|rds\.accepted_password_auth_method)$/,
];

const keyOf = (name = ""): string => name.toLowerCase();
const byName = (entries: Entry[]): Map<string, Entry> => new Map(entries.map((entry) => [keyOf(entry.name), entry]));
const methodOf = ({ applyMethod = "immediate" }: Entry): ApplyMethod => applyMethod.toLowerCase() as ApplyMethod;

/** A group as it is read here: with its parameters, whose types the comparison needs and the status has no place for. */
type Group = object & { Parameters?: Parameter[] };

async function everyPage(describe: Describe, query: { Source?: string }): Promise<Parameter[]> {
  const parameters: Parameter[] = [];
  for await (const page of pagesOf("Marker", (Marker) => describe({ ...query, ...(Marker && { Marker }) }))) {
    parameters.push(...(page.Parameters ?? []));
  }
  return parameters;
}

/**
 * What users have set, and the effective value of whatever else is declared: AWS does not count a value that equals
 * the default as set. The full list runs to several pages, so it is read only when it is needed.
 */
export async function withParameters<T extends object>(
  group: T,
  describe: Describe,
  declared: Entry[] = [],
): Promise<T> {
  const set = await everyPage(describe, { Source: "user" });
  const unseen = byName(declared);
  for (const { ParameterName } of set) unseen.delete(keyOf(ParameterName));
  const all = unseen.size === 0 ? [] : await everyPage(describe, {});
  return { ...group, Parameters: [...set, ...all.filter(({ ParameterName }) => unseen.has(keyOf(ParameterName)))] };
}

export const readParameters = ({ resource: { Parameters = [] } }: { resource: Group }): Entry[] =>
  Parameters.map((each) => ({ name: each.ParameterName, value: each.ParameterValue, applyMethod: each.ApplyMethod }));

/** AWS stores a boolean as 1 or 0. Some strings take `on` and `off` too, and keep them. */
function hasValue({ DataType, ParameterValue = "" }: Parameter = {}, value = ""): boolean {
  const asBit = (text: string): string => text.replace(/^(on|true)$/i, "1").replace(/^(off|false)$/i, "0");
  return DataType === "boolean" ? asBit(value) === asBit(ParameterValue) : value === ParameterValue;
}

/** The method is left out of this, since AWS takes a new one only along with a new value. */
function differences(want: Entry[], group: Group): { changed: Entry[]; dropped: Entry[] } {
  const wanted = byName(want);
  const live = new Map(group.Parameters?.map((each) => [keyOf(each.ParameterName), each]));
  return {
    changed: want.filter(({ name, value }) => !hasValue(live.get(keyOf(name)), value)),
    dropped: readParameters({ resource: group }).filter(({ name }) => !wanted.has(keyOf(name))),
  };
}

export function sameParameters(want: unknown, _have: unknown, { resource }: { resource: Group }): boolean {
  const { changed, dropped } = differences(want as Entry[], resource);
  return changed.length + dropped.length === 0;
}

async function inBatches(send: Send, parameters: Parameter[]): Promise<void> {
  const rank = ({ ParameterName }: Parameter): number =>
    INTERDEPENDENT.some((pattern) => pattern.test(keyOf(ParameterName))) ? 0 : 1;
  const ordered = parameters.toSorted((a, b) => rank(a) - rank(b));
  for (let at = 0; at < ordered.length; at += MOST_PER_CALL) await send(ordered.slice(at, at + MOST_PER_CALL));
}

/** Sends only the difference, so a pass that was cut short is taken up where it stopped. */
export async function applyParameters(
  { want: { parameter: want = [] }, resource }: { want: { parameter?: Entry[] }; resource: Group },
  { modify, reset }: Record<"modify" | "reset", Send>,
): Promise<void> {
  const [wanted, live] = [byName(want), byName(readParameters({ resource }))];
  if (wanted.has("")) throw new Refusal("each parameter needs a name");
  const clash = want.find(({ name, value }) => wanted.get(keyOf(name))?.value !== value);
  if (clash) throw new Refusal(`parameter ${clash.name ?? ""} is given more than one value`);

  const { changed, dropped } = differences([...wanted.values()], resource);
  await inBatches(
    modify,
    changed.map((entry) => ({
      ParameterName: live.get(keyOf(entry.name))?.name ?? keyOf(entry.name),
      ParameterValue: entry.value ?? "",
      ApplyMethod: methodOf(entry),
    })),
  );
  await inBatches(
    reset,
    dropped.map((entry) => ({ ParameterName: entry.name, ApplyMethod: methodOf(entry) })),
  );
}
