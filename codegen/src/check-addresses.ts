/** A call that is not told which resource we mean would act on another. */
import { type Address, parentsOf, type Table } from "@hawser/binding";
import { fixedInput, operationOf } from "./bind/calls.ts";
import type { Scope } from "./bind/rows.ts";
import type { SdkFacts } from "./facts.ts";

const hasPlace = (addresses: Address[], name: string): boolean =>
  addresses.some(({ from }) => from !== "id" && from.place === name);

export function* checkAddresses({ config }: Scope, table: Table, sdk: SdkFacts): Generator<string> {
  const { externalName, hooks = {}, readWith } = config;
  const { read, update, delete: remove } = table;
  fixedInput(operationOf(sdk, read.name), readWith);
  // An id that AWS chose is enough by itself, and the longer form of a name holds its parents.
  const isNamed = externalName.strategy === "name" && !externalName.full;
  const calls = [
    {
      call: read,
      also: read.match ?? [],
      isHooked: hooks.read ?? hooks.isItem,
      mend: "sentAs, or match it in the item with pickFrom and read",
    },
    { call: update, also: [], isHooked: hooks.update ?? hooks.beforeUpdate, mend: "sentAs" },
    { call: remove, also: [], isHooked: hooks.delete ?? hooks.beforeDelete, mend: "sentAs" },
  ];
  for (const { call, also, isHooked, mend } of externalName.template ? calls : calls.slice(0, isNamed ? 1 : 0)) {
    if (!call || isHooked) continue;
    for (const parent of parentsOf(config).filter((name) => !hasPlace([...call.address, ...also], name))) {
      yield `${call.name} has no member for ${parent}, and would act on another resource; name the member with ${mend}`;
    }
  }
  for (const { name, address } of [...Object.values(table.create), read, update, remove].filter(
    (call) => call !== undefined,
  )) {
    const lists = table.rows.filter(({ role, many }) => role === "place" && many && !hooks.create);
    for (const row of lists.filter((each) => hasPlace(address, each.name)))
      yield `${name} cannot take the list ${row.name} as part of an address`;
  }
  const isUnfiltered =
    read.item.at(-1) === "0" && !read.match && read.address.length === 0 && !hooks.read && !hooks.isItem;
  if (isUnfiltered) yield `${read.name} returns a list and is told of no resource; use pickFrom`;
  if (config.bulk?.by === "listing" && config.wholeList === false && table.list && !table.list.whole) {
    yield `bulk by listing needs items as complete as a read; if those of ${table.list.name} are, say wholeList`;
  }
}
