/** Which of AWS's values are copied into a spec that leaves them unset. */
import type { Comparison, ComparisonInput, Fields } from "@hawser/runtime";
import type { KindConfig } from "../config/config.ts";
import { asTags, userTags } from "../conventions/tags.ts";
import type { SettingRow } from "../table/table.ts";
import { digestOf, withoutEmpty } from "../table/values.ts";
import type { Found } from "./object-session.ts";

interface Compared {
  config: KindConfig;
  found: Found;
  input: ComparisonInput;
  spec: Fields;
}

/** The entry of the record for the value that we last had AWS clear. */
export const clearedKeyOf = ({ name }: SettingRow): string => `${name}!`;

export const liveDigestOf = (row: SettingRow, { have }: Found): string => digestOf(row, have[row.name] ?? "");

export function copyOf(row: SettingRow, { have }: Found): unknown {
  const live = have[row.name];
  return withoutEmpty(row, row.update === "tagCalls" ? userTags(asTags(live)) : live);
}

/** Adds the field to `result.lateInit`, if it is to be copied. */
export function lateInitialize(row: SettingRow, compared: Compared, result: Comparison): void {
  const { name } = row;
  const { config, found, input, spec } = compared;
  const { forProvider, initProvider } = input.desired;
  if (stillShowsCleared(row, compared, result)) return;
  const taken = (forProvider[name] ?? initProvider[name] ?? input.applied?.[name]) !== undefined;
  if (taken || row.read === "writeOnly" || config.changesByItself?.includes(name)) return;
  if (config.fields?.[name]?.lateInitWhen?.(spec) === false) return;
  const value = copyOf(row, found);
  if (value !== undefined) result.lateInit[name] = value;
}

/** Reads may show a value for a while after AWS has agreed to clear it. A copy would have it sent again. */
function stillShowsCleared(row: SettingRow, { found, input, spec }: Compared, result: Comparison): boolean {
  const cleared = row.remove === "keep" ? undefined : input.applied?.[clearedKeyOf(row)];
  if (cleared === undefined) return false;
  const lingers = spec[row.name] === undefined && cleared === liveDigestOf(row, found);
  if (!lingers) Reflect.deleteProperty(result.applied, clearedKeyOf(row));
  return lingers;
}
