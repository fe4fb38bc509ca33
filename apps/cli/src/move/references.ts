/** Keeps references meaning the same resources: those of a moving object, and those to it. */
import { keyOf, type ObjectKey } from "@hawser/kube";
import { asText, familyGroup, type Fields } from "@hawser/runtime";
import { type ManagedObject, ownerOf, type Reference } from "@hawser/runtime";
import { describePath } from "../manifests/manifest.ts";
import { type ReferenceUse, referenceUses } from "../manifests/reference-uses.ts";
import type { Destinations } from "./move.ts";

/** A field of a spec that has a ref or a selector. */
export interface Pointer extends ReferenceUse {
  field: string;
  /** The provider will look at the target again: it has no value yet, or resolves on every pass. */
  isLive: boolean;
}

export function pointersIn(object: ManagedObject, references: readonly Reference[]): Pointer[] {
  return referenceUses(object, references)
    .filter(({ refs, selector }) => refs.length > 0 || selector)
    .map((use) => ({
      ...use,
      field: describePath([...use.path, ...use.reference.path.slice(-1)]),
      isLive: use.values.length === 0 || use.always,
    }));
}

/** Where the target of one of `holder`'s refs is now, and where it goes if it is moving. */
export function targetOf(
  holder: ManagedObject,
  { target }: Reference,
  ref: Fields,
  destinations: Destinations,
): { now: ObjectKey; then: ObjectKey | undefined } {
  const own = holder.metadata.namespace;
  const now = { name: String(ref.name), namespace: own && (asText(ref.namespace) ?? own) };
  const apiVersion = `${familyGroup(target.family, own !== undefined)}/`;
  return { now, then: destinations.get(ownerOf({ apiVersion, kind: target.kind, metadata: now })) };
}

/** A reference finds only objects of its own scope. */
export const canReach = (namespace: string | undefined, target: ObjectKey): boolean =>
  (namespace === undefined) === (target.namespace === undefined);

/** Makes the ref of an object in `namespace` name `target`. */
export function aim(ref: Fields, namespace: string | undefined, target: ObjectKey): void {
  ref.name = target.name;
  if (target.namespace !== namespace) ref.namespace = target.namespace;
  else if (ref.namespace !== namespace) delete ref.namespace;
}

/** Rewrites the references in `copy`, a copy of an object that goes to `namespace`. Returns what the user should know. */
export function carryReferences(
  copy: ManagedObject,
  references: readonly Reference[],
  namespace: string | undefined,
  destinations: Destinations,
): string[] {
  const old = copy.metadata.namespace;
  return pointersIn(copy, references).flatMap(({ reference, block, field, refs, selector }) => {
    const targets = refs.map((ref) => targetOf(copy, reference, ref, destinations)).map(({ now, then }) => then ?? now);
    const searched = { name: "", namespace: old && (asText(selector?.namespace) ?? old) };
    if (!(targets.length > 0 ? targets : [searched]).every((target) => canReach(namespace, target))) {
      Reflect.deleteProperty(block, reference.ref);
      Reflect.deleteProperty(block, reference.selector);
      return `${field} keeps its value and loses its reference, since the ${reference.target.kind} is of the other scope`;
    }
    for (const [index, target] of targets.entries()) aim(refs[index] ?? {}, namespace, target);
    if (namespace === old) return [];

    const left = targets.filter((target) => target.namespace !== namespace);
    if (selector && targets.length > 0 && left.length === 0) delete selector.namespace;
    else if (selector) selector.namespace = searched.namespace;
    return left.length > 0 ? `${field} goes on referring to ${left.map(keyOf).join(", ")}` : [];
  });
}
