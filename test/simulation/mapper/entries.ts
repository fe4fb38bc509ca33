/** A made-up kind whose resources are the entries of a list. Its names are found in any letter case. */
import { createOnly, itemOf, type KindDefinition, revises } from "@hawser/binding";
import { refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const Entry = { List: "string", Name: "string", Sort: "string", Value: "string" };
const idOf = ({ Name, Sort }: any) => `${Name}/${Sort}`.toLowerCase();
const withId = (entry: any) => entry && { ...entry, EntryId: idOf(entry) };
const keyOf = ({ name, sort }: any) => `${name}/${sort}`;

export const SPEC = { list: "l", name: "WWW", sort: "a", value: "ours" };

export const bindEntry = ({ hooks, ...more }: Partial<KindDefinition<any>> = {}) =>
  bindSmall(
    {
      fields: { list: "string", name: "string", sort: "string", value: "string" },
      operations: { Put: [Entry], Drop: [Entry], ListEntries: [{ List: "string!" }, { Entries: "list<Entry>" }] },
      shapes: { Entry },
    },
    {
      externalName: itemOf("list", "EntryId", {
        ...{ keyOf, uniqueBy: "name" },
        spelt: { parse: (id) => ({ id }), render: ({ id = "" }) => id },
      }),
      ...{ create: "Put", read: "ListEntries", item: "Entries.0", update: "Put", updateReplaces: true },
      fields: { name: { update: createOnly }, sort: { update: revises } },
      ...more,
      hooks: {
        read: async ({ call, place }, id) =>
          ((await call("ListEntries", { List: place.list })) as any).Entries.map(withId).find(
            ({ EntryId }) => EntryId === id.toLowerCase(),
          ),
        async create({ request, replacing }, standard) {
          request.Replaces = replacing?.EntryId;
          await standard();
          return withId(request);
        },
        externalName: ({ resource: { Name, Sort } }) => keyOf({ name: Name, sort: Sort }),
        ...hooks,
      },
    },
  );

export function scriptedEntries(more?: Partial<KindDefinition<any>>) {
  const entries = new Map<string, any>();
  const s = new Scripted(bindEntry(more), {
    ListEntries: () => ({ Entries: [...entries.values()] }),
    Put({ Replaces, ...entry }) {
      if (Replaces !== undefined && !entries.delete(Replaces)) throw refusal();
      entries.set(idOf(entry), entry);
    },
  });
  return { s, entries };
}
