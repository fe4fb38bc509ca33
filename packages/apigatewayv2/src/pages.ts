/** The items of every page of a listing. The SDK has no paginators for these calls. */
export async function* itemsOf<Item>(
  list: (NextToken: string | undefined) => Promise<{ Items?: Item[] | undefined; NextToken?: string | undefined }>,
): AsyncGenerator<Item> {
  let token: string | undefined;
  do {
    const page = await list(token);
    yield* page.Items ?? [];
    token = page.NextToken;
  } while (token);
}
