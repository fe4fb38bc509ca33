import { asFields, asText } from "@hawser/runtime";

/** Each page of a listing, for as long as the caller reads on. `member` holds the token of the next page. */
export async function* pagesOf<Page>(
  member: string,
  list: (token: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let token: string | undefined;
  do {
    const page = await list(token);
    yield page;
    token = asText(asFields(page)[member]);
  } while (token !== undefined);
}
