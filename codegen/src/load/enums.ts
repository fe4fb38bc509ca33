import type { SdkFacts } from "../facts.ts";

/** By `Shape.Member`, the values of an enum, or of a list's items. */
export type EnumValues = ReadonlyMap<string, string[]>;

export const enumValuesOf = ({ enums = {}, enumMembers = {} }: SdkFacts): EnumValues =>
  new Map(Object.entries(enumMembers).map(([source, name]) => [source, enums[name] ?? []]));
