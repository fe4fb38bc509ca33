/** The objects that remain after a change, and still refer to one that it deletes. */
import { asFields, asText, blocksAt, type ManagedObject, peerRecord, type Reference } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import type { Fate } from "./deletions.ts";
import { labelOf } from "./identity.ts";
import { allScopedKinds, storedResourceOf } from "./inventory.ts";
import type { Objects } from "./objects.ts";
import { withoutMarks } from "./unknown.ts";

interface Referrer {
  object: ManagedObject;
  field: string;
}

const MOST_NAMED = 5;

const targetKey = ({ family, kind }: Reference["target"]): string => `${family}/${kind}`;
const refKey = (target: string, name: unknown, namespace: unknown): string => JSON.stringify([target, name, namespace]);

/** A name means a resource in its holder's region. `region` is undefined for a target that has none. */
function valueKey(target: string, value: string, region: unknown): string {
  return JSON.stringify([target, value.toLowerCase(), value.startsWith("arn:") || region, "value"]);
}

export async function noteReferrers(fates: readonly Fate[], objects: Objects): Promise<void> {
  const index = await indexReferrers(new Set(fates.map(({ removal }) => targetKey(removal.kind.table))), objects);
  for (const { removal, names, action, notes } of fates) {
    const { object } = removal;
    const target = targetKey(removal.kind.table);
    const account = peerRecord(object)?.account;
    // A value, written out or resolved long ago, is harmed only if the resource goes.
    const byValue = (action === "delete" ? names : [])
      .flatMap((name) => index.get(valueKey(target, name, object.spec.forProvider.region)) ?? [])
      .filter((referrer) => (peerRecord(referrer.object)?.account ?? account) === account);
    const byRef = index.get(refKey(target, object.metadata.name, object.metadata.namespace)) ?? [];
    const named = new Set([...byRef, ...byValue].map(({ object, field }) => `${labelOf(object)} (${field})`));
    if (named.size === 0) continue;
    const rest = named.size > MOST_NAMED ? ` and ${named.size - MOST_NAMED} more` : "";
    notes.push(withoutMarks(`still referred to by ${[...named].slice(0, MOST_NAMED).join(", ")}${rest}`));
  }
}

async function indexReferrers(targets: Set<string>, objects: Objects): Promise<Map<string, Referrer[]>> {
  const index = new Map<string, Referrer[]>();
  for (const kind of await allScopedKinds()) {
    const references = kind.kind.table.references.filter(({ target }) => targets.has(targetKey(target)));
    if (references.length === 0) continue;
    const { indexes } = await objects.everyOf(storedResourceOf(kind));
    for (const object of indexes.cache.values() as Iterable<ManagedObject>) {
      if (object.metadata.deletionTimestamp !== undefined) continue;
      for (const reference of references) {
        const referrer = { object, field: reference.path.join(".") };
        for (const key of keysOf(object, reference)) remembered(index, key, () => []).push(referrer);
      }
    }
  }
  return index;
}

function keysOf(object: ManagedObject, { path, ref, target: type }: Reference): string[] {
  const target = targetKey(type);
  const regions = [object.spec.forProvider.region, undefined];
  return blocksAt(object.spec.forProvider, path.slice(0, -1)).flatMap(({ block }) => {
    const refs = [block[ref] ?? []].flat().map(asFields);
    const values = [block[path.at(-1) ?? ""]].flat().flatMap((value) => asText(value) ?? []);
    return [
      ...refs.map(({ name, namespace }) => refKey(target, name, namespace ?? object.metadata.namespace)),
      ...values.flatMap((value) => regions.map((region) => valueKey(target, value, region))),
    ];
  });
}
