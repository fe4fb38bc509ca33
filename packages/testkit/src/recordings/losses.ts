/** Finds the settings of a recorded resource that its manifest lacks, without any of the import's own code. */
import { isDeepStrictEqual } from "node:util";
import { type BoundKind, type Field, type Found, isMember, type SettingRow, settingsOf } from "@hawser/binding";
import type { Printed } from "./commands.ts";
import type { Description } from "./descriptions.ts";
import { OTHER_TOOLS_TAGS } from "./expectations.ts";

type Leaf = [path: string, value: unknown];

/** A list's items share one path, since their order may change. */
function leavesOf(field: Field | undefined, value: unknown, path: string): Leaf[] {
  if (value === undefined || value === "" || field?.statusOnly || field?.sensitive) return [];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(field, item, path));
  if (typeof value !== "object" || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => {
    const innerField = field?.fields?.find(({ name }) => name === key);
    return leavesOf(innerField, inner, `${path}.${key}`);
  });
}

/** The provider's reading, or else the description's member of the name that a create would send. */
function recordedValue(row: SettingRow, { have }: Found, description: any): unknown {
  const sent = Object.values(row.create).find(isMember);
  const echoed = sent?.path.length === 1 && sent.codec.is === "same" ? description[sent.path[0]!] : undefined;
  return have[row.name] ?? (row.read === "writeOnly" ? echoed : undefined);
}

export function lostSettings(
  { config, table }: BoundKind,
  found: Found,
  { sort, value: description }: Description,
  printed: Printed,
): string[] {
  const { zeroIsAChoice, chosenByAws = [] } = sort.expected;
  const { forProvider } = printed.object.spec;
  return settingsOf(table).flatMap((row) => {
    if (printed.comments.some((comment) => new RegExp(`^# left out: ${row.name}[ :]`).test(comment))) return [];
    const isDocument = isMember(row.read) && row.read.codec.is === "json";
    const leaves = (value: any) => leavesOf(row, isDocument && value ? JSON.parse(value) : value, row.name);
    const kept = leaves(forProvider[row.name]);
    // The plan shows whether a reference leads to the same value.
    const linked = table.references
      .filter(({ path, ref }) => path.length === 1 && ref in forProvider)
      .map(({ path }) => path[0]);
    if (linked.includes(row.name)) return [];

    const isKept = (leaf: Leaf) => {
      const at = kept.findIndex((each) => isDeepStrictEqual(each, leaf));
      return at >= 0 && kept.splice(at, 1).length > 0;
    };
    const isDefault = ([path, value]: Leaf) => {
      const fallback = config.fields?.[path]?.default;
      if (fallback !== undefined) return value === fallback;
      return (value === 0 || value === false) && !zeroIsAChoice?.test(`.${path}`);
    };
    const isAwsChoice = ([path, value]: Leaf) =>
      [OTHER_TOOLS_TAGS, ...chosenByAws].some(
        ([field, is]) => field.test(`${table.kind}.${path}`) && is(value, description),
      );
    return leaves(recordedValue(row, found, description))
      .filter((leaf) => !isKept(leaf) && !isDefault(leaf) && !isAwsChoice(leaf))
      .map(([path, value]) => `import of ${table.kind} loses ${path}: ${JSON.stringify(value)}`);
  });
}
