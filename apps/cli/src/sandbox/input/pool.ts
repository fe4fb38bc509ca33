import { asFields, asText, valueAt, type ObjectType } from "@hawser/runtime";
import { awsKindOf, regionOf, typeOf } from "../stand-ins/targets.ts";
import { givenNameOf, isManaged, namespaceOf, type Entry } from "./entry.ts";
import { mayCreate, type Need } from "./needs.ts";

const nameKey = ({ group, kind }: ObjectType, namespace: string | undefined, name: string): string =>
  JSON.stringify([group, kind, namespace, name]);

export const identityOf = (entry: Pick<Entry, "object">): string =>
  nameKey(typeOf(entry.object), namespaceOf(entry), entry.object.metadata.name);

export const identityWanted = ({ type, namespace, wants }: Need): string | undefined =>
  wants.by === "name" ? nameKey(type, namespace, wants.name) : undefined;

const resourceKey = (type: ObjectType, region: string | undefined, name: string): string =>
  JSON.stringify([awsKindOf(type), region, name.toLowerCase()]);

/** The names that the resource of a managed resource may go by. Which field names it differs from kind to kind. */
function resourceNamesOf(entry: Entry): string[] {
  const fields = Object.entries(asFields(valueAt(entry.object, ["spec", "forProvider"])));
  const named = fields.flatMap(([field, value]) => (/^name$|identifier$/i.test(field) ? (asText(value) ?? []) : []));
  return [givenNameOf(entry), ...named];
}

/** The objects that will be in the sandbox, looked up as a provider would. */
export class Pool {
  /** Under an identity, a type, or a resource that the entry stands for. */
  readonly #entries = new Map<string, Entry[]>();

  add(entry: Entry): void {
    const type = typeOf(entry.object);
    const names = isManaged(entry) || entry.madeUp || entry.standsIn ? resourceNamesOf(entry) : [];
    const resources = names.map((name) => resourceKey(type, regionOf(entry.object), name));
    for (const key of new Set([identityOf(entry), nameKey(type, undefined, ""), ...resources])) {
      const entries = this.#entries.get(key);
      if (entries) entries.push(entry);
      else this.#entries.set(key, [entry]);
    }
  }

  matches(need: Need): Entry[] {
    const { of, type, namespace, wants } = need;
    const under = (key: string): Entry[] => this.#entries.get(key) ?? [];
    switch (wants.by) {
      case "name":
        return wants.name === "" ? [] : under(nameKey(type, namespace, wants.name));
      case "externalName":
        // A kind without a region is found from any.
        return [...new Set([regionOf(of.object), undefined])]
          .flatMap((region) => under(resourceKey(type, region, wants.name)))
          .filter((entry) => entry.standsIn ?? mayCreate(entry));
      case "selector":
        return under(nameKey(type, undefined, "")).filter(
          (entry) =>
            namespaceOf(entry) === namespace &&
            Object.entries(wants.labels).every(([key, value]) => entry.object.metadata.labels?.[key] === value) &&
            (!wants.sameController || (of.owner !== undefined && entry.owner === of.owner)),
        );
    }
  }

  /** The objects that only observe the resource that is wanted. */
  observers({ of, type, wants }: Need): Entry[] {
    if (wants.by !== "externalName") return [];
    const entries = this.#entries.get(resourceKey(type, regionOf(of.object), wants.name)) ?? [];
    return entries.filter((entry) => entry !== of && !mayCreate(entry));
  }
}
