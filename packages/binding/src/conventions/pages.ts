import { asFields, asList, asText, type Fields } from "@hawser/runtime";
import { ListingLimits } from "./listing-limits.ts";
import type { Table } from "../table/table.ts";

/**
 * Each page of a listing, for as long as the caller reads on. `member` holds the token of the next page. One that
 * will not end throws, since part of a listing must not pass for the whole.
 */
export async function* pagesOf<Page>(
  member: string,
  list: (token: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  const limits = new ListingLimits();
  let token: string | undefined;
  try {
    for (;;) {
      const page = await list(token);
      yield page;
      token = asText(asFields(page)[member]);
      if (token === undefined) return;
      limits.goOnFrom(page, token);
    }
  } finally {
    limits.release();
  }
}

type Send = (operation: string, input: Fields) => Promise<Fields>;

/** Each page of a call, which is its one response if the table knows of no paging. */
export async function* pagesOfCall(
  { paging }: Pick<Table, "paging">,
  call: Send,
  operation: string,
  input: Fields,
): AsyncGenerator<Fields> {
  const members = paging?.[operation];
  if (!members) yield await call(operation, input);
  else yield* pagesOf(members.output, (token) => call(operation, { ...input, [members.input]: token }));
}

/** The response to a call, with the lists of all its pages joined. */
export async function callAllPages(
  table: Pick<Table, "paging">,
  call: Send,
  operation: string,
  input: Fields,
): Promise<Fields> {
  const whole: Fields = {};
  for await (const page of pagesOfCall(table, call, operation, input)) {
    for (const [member, value] of Object.entries(page)) {
      whole[member] = Array.isArray(value) ? asList(whole[member]).concat(value) : value;
    }
  }
  // A page's token differs from read to read, and would make an unchanged resource look changed.
  Reflect.deleteProperty(whole, table.paging?.[operation]?.output ?? "");
  return whole;
}
