import type { Filter } from "@aws-sdk/client-rds";
import { isVisible, type Lagging, page } from "@hawser/stand-in";
import { invalidValue } from "./errors.ts";

export const sizes = { least: 20, most: 100, usual: 100, errorCode: "InvalidParameterValue" };

export interface Listing {
  Filters?: Filter[];
  Marker?: string;
  MaxRecords?: number;
}

/** Turns the request members that narrow a listing into filters. */
export function withShorthands(input: Listing, values: Record<string, string | undefined>): Listing {
  const filters = Object.entries(values).flatMap(([Name, value]) => (value ? [{ Name, Values: [value] }] : []));
  return { ...input, Filters: [...(input.Filters ?? []), ...filters] };
}

/** By filter name, the values under which an item is found. */
export type Filters<T> = Record<string, ((item: T) => (string | undefined)[]) | undefined>;

/** One page of the visible items that pass every filter. */
export function list<T extends Lagging>(
  items: T[],
  keyOf: (item: T) => string,
  input: Listing,
  known: Filters<T>,
): { items: T[]; next: string | undefined } {
  let matching = items.filter(isVisible);
  for (const { Name = "", Values = [] } of input.Filters ?? []) {
    const valuesOf = known[Name];
    if (valuesOf === undefined) throw invalidValue(`Unrecognized filter name: ${Name}`);
    if (Values.length === 0) throw invalidValue(`The filter ${Name} has no values.`);
    const wanted = new Set<string | undefined>(Values.flatMap((value) => [value, value.toLowerCase()]));
    matching = matching.filter((item) => valuesOf(item).some((value) => wanted.has(value)));
  }
  return page(matching, keyOf, sizes, { token: input.Marker, size: input.MaxRecords });
}
