/** The parameters of a group. Groups for instances and for clusters differ only in the calls that they pass in. */
import type { ApplyMethod, Parameter } from "@aws-sdk/client-rds";
import { sendEach } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";

/** A parameter as the spec and the status spell it. */
export interface Entry {
  name?: string | undefined;
  value?: string | undefined;
  applyMethod?: string | undefined;
}

/** Lists a group's parameters, from every page. */
type Describe = (query: { Source?: string }) => Promise<Parameter[]>;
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

/**
 * What users have set, and the effective value of whatever else is declared: AWS does not count a value that equals
 * the default as set. The full list runs to several pages, so it is read only when it is needed.
 */
export async function withParameters<T extends object>(
  group: T,
  describe: Describe,
  declared: Entry[] = [],
): Promise<T> {
  const set = await describe({ Source: "user" });
  const unseen = byName(declared);
  for (const { ParameterName } of set) unseen.delete(keyOf(ParameterName));
  const all = unseen.size === 0 ? [] : await describe({});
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

function haveValues(want: unknown, _have: unknown, { resource }: { resource: Group }): boolean {
  const { changed, dropped } = differences(want as Entry[], resource);
  return changed.length + dropped.length === 0;
}

/** An edit of a method alone cannot be sent, and so is reported. The method of a default says nothing. */
function haveValuesAndMethods(want: unknown, have: unknown, sides: { resource: Group }): boolean {
  const wanted = byName(want as Entry[]);
  const hasMethod = ({ ParameterName, Source, ApplyMethod }: Parameter): boolean =>
    Source !== "user" ||
    [undefined, ApplyMethod].includes(wanted.get(keyOf(ParameterName))?.applyMethod?.toLowerCase() as ApplyMethod);
  return haveValues(want, have, sides) && (sides.resource.Parameters ?? []).every(hasMethod);
}

export const sameParameters = Object.assign(haveValues, { surely: haveValuesAndMethods });

async function inBatches(send: Send, parameters: Parameter[]): Promise<void> {
  for (let at = 0; at < parameters.length; at += MOST_PER_CALL) await send(parameters.slice(at, at + MOST_PER_CALL));
}

/** The smallest sets that can be sent apart. The interdependent ones come first, so that no batch ends inside one. */
function setsOf(parameters: Parameter[]): Parameter[][] {
  const tied = INTERDEPENDENT.map((pattern) => parameters.filter((each) => pattern.test(keyOf(each.ParameterName))));
  const loose = parameters.filter((each) => !tied.some((set) => set.includes(each)));
  return [...tied.filter((set) => set.length > 0), ...loose.map((each) => [each])];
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
  const toSet = changed.map((entry) => ({
    ParameterName: live.get(keyOf(entry.name))?.name ?? keyOf(entry.name),
    ParameterValue: entry.value ?? "",
    ApplyMethod: methodOf(entry),
  }));
  const toReset = dropped.map((entry) => ({ ParameterName: entry.name, ApplyMethod: methodOf(entry) }));
  // One refused value would otherwise have every parameter of the earlier batches sent again.
  const accepted = new Set<Parameter>();
  const sendAmong = (parameters: Parameter[], kind: Parameter[], send: Send): Promise<void> =>
    inBatches(
      async (batch) => {
        await send(batch);
        for (const each of batch) accepted.add(each);
      },
      parameters.filter((each) => kind.includes(each) && !accepted.has(each)),
    );
  await sendEach(
    setsOf([...toSet, ...toReset]),
    async (sets) => {
      await sendAmong(sets.flat(), toSet, modify);
      await sendAmong(sets.flat(), toReset, reset);
    },
    (set) => `parameter ${set.map(({ ParameterName }) => ParameterName).join(" and ")}`,
  );
}
