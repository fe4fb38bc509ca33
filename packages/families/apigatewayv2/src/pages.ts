import { pagesOf } from "@hawser/binding";

/** The items of every page of a listing. The SDK has no paginators for these calls. */
export async function* itemsOf<Item>(
  list: (NextToken: string | undefined) => Promise<{ Items?: Item[] | undefined; NextToken?: string | undefined }>,
): AsyncGenerator<Item> {
  for await (const page of pagesOf("NextToken", list)) yield* page.Items ?? [];
}
