/** The further reads of a resource whose fields are spread over several calls. */
import { asList, type Fields } from "@hawser/runtime";
import { isVia } from "../config/cells.ts";
import type { AnyKind, Context } from "../config/config.ts";
import { addressOfFound, type BoundKind, unlessCode } from "./object-session.ts";
import { callAllPages } from "../conventions/pages.ts";
import type { SideRead } from "../table/table.ts";

/** The resource, with each response under its call's key. One call at a time, since these services' limits are low. */
export async function withSideReads(bound: BoundKind, context: Context<AnyKind>, resource: Fields): Promise<Fields> {
  const { sideReads } = bound.table;
  if (!sideReads) return resource;
  const whole = { ...resource };
  const isWanted = (field: string): boolean => {
    const cell = bound.config.fields?.[field]?.read;
    return !isVia(cell) || (cell.when?.({ spec: context.spec, resource: whole }) ?? true);
  };
  for (const call of sideReads) {
    if (call.fields.some(isWanted)) whole[call.key] = await readAside(bound, context, call, whole);
  }
  return whole;
}

async function readAside(
  bound: BoundKind,
  { call, place }: Context<AnyKind>,
  read: SideRead,
  resource: Fields,
): Promise<Fields | undefined> {
  const found = { place, resource };
  const response = await unlessCode(
    read.absent,
    callAllPages(bound.table, call, read.name, addressOfFound(bound, read, found)),
  );
  const { each } = read;
  if (!each || !response) return response;
  const items: Fields[] = [];
  for (const name of asList(response[each.list])) {
    // It may have been removed since it was listed.
    const item = await unlessCode(
      bound.config.notFound,
      call(each.name, { ...addressOfFound(bound, each, found), [each.member]: name }),
    );
    if (item) items.push(item);
  }
  return { [each.list]: items };
}
