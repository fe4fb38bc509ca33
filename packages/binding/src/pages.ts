import { asFields, asText } from "@hawser/runtime";
import { ListingLimits } from "./listing-limits.ts";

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
