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

async function everyPage(describe: Describe, query: { Source?: string }): Promise<Entry[]> {
  const parameters: Parameter[] = [];
  for await (const page of pagesOf("Marker", (Marker) => describe({ ...query, ...(Marker && { Marker }) }))) {
    parameters.push(...(page.Parameters ?? []));
  }
  return parameters.map((each) => ({
    name: each.ParameterName,
    value: each.ParameterValue,
    applyMethod: each.ApplyMethod,
  }));
}

/**
 * What users have set, and the effective value of whatever else is declared: AWS does not count a value that equals
 * the default as set. The full list runs to several pages, so it is read only when it is needed.
 */
export async function readParameters(describe: Describe, declared: Entry[] = []): Promise<Entry[]> {
  const set = await everyPage(describe, { Source: "user" });
  const unseen = byName(declared);
  for (const { name } of set) unseen.delete(keyOf(name));
  if (unseen.size === 0) return set;
  return [...set, ...(await everyPage(describe, {})).filter(({ name }) => unseen.has(keyOf(name)))];
}

/** The method is left out of this, since AWS takes a new one only along with a new value. */
function differences(want: Entry[] = [], have: Entry[] = []): { changed: Entry[]; dropped: Entry[] } {
  const [wanted, live] = [byName(want), byName(have)];
  return {
    changed: want.filter(({ name, value = "" }) => value !== (live.get(keyOf(name))?.value ?? "")),
    dropped: have.filter(({ name }) => !wanted.has(keyOf(name))),
  };
}

export function sameParameters(want: unknown, have: unknown): boolean {
  const { changed, dropped } = differences(want as Entry[], have as Entry[] | undefined);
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
  { want: { parameter: want = [] }, have: { parameter: have = [] } }: Record<"want" | "have", { parameter?: Entry[] }>,
  { modify, reset }: Record<"modify" | "reset", Send>,
): Promise<void> {
  const [wanted, live] = [byName(want), byName(have)];
  if (wanted.has("")) throw new Refusal("each parameter needs a name");
  const clash = want.find(({ name, value }) => wanted.get(keyOf(name))?.value !== value);
  if (clash) throw new Refusal(`parameter ${clash.name ?? ""} is given more than one value`);

  const { changed, dropped } = differences([...wanted.values()], have);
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
