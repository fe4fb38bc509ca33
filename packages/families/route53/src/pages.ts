/** The listings that the SDK has no paginator for. Each has markers of its own, which count only with `IsTruncated`. */
import { pagesOf } from "@hawser/binding";
import { asFields, type Fields } from "@hawser/runtime";

/** `markersOf` gives the input that asks for the page after this one. */
export async function* truncatedPages<Page extends { IsTruncated?: boolean | undefined }>(
  list: (markers: Fields) => Promise<Page>,
  markersOf: (page: Page) => Fields,
): AsyncGenerator<Page> {
  yield* pagesOf("next", async (token = "{}") => {
    const page = await list(asFields(JSON.parse(token)));
    return { ...page, next: page.IsTruncated ? JSON.stringify(markersOf(page)) : undefined };
  });
}

export async function itemsOf<Page, Item>(
  pages: AsyncIterable<Page>,
  itemsIn: (page: Page) => Item[] | undefined,
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pages) items.push(...(itemsIn(page) ?? []));
  return items;
}
