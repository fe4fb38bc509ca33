/** Whether one resource is an orphan, going by one census of the cluster. */
import type { Discovered } from "@hawser/binding";
import { ANNOTATIONS, annotation, externalNameOf, familyGroup, groupOf, type ManagedObject } from "@hawser/runtime";
import { type Census, mayBeAt, type Member } from "./census.ts";

export type Verdict =
  | { is: "accounted" }
  | { is: "orphan"; reason: string }
  | { is: "undecided"; reason: string }
  /** Its tags name an object of some other kind, and it is an orphan only if that is gone. */
  | { is: "tagged"; kind: string; name: string };

export function describe({ kind, metadata: { namespace, name } }: ManagedObject): string {
  return `${kind} ${namespace === undefined ? "" : `${namespace}/`}${name}`;
}

/** An object that only observes makes no claim to what is under its resource. */
export const manages = (object: ManagedObject): boolean =>
  object.spec.managementPolicies?.some((policy) => !["Observe", "LateInitialize"].includes(policy)) ?? true;

export function managerOf(resource: Discovered, census: Census, account: string): ManagedObject | undefined {
  return census.holders(resource, account).find(({ object }) => manages(object))?.object;
}

export function verdictOf(resource: Discovered, census: Census, account: string): Verdict {
  const { kinds } = resource;
  if (kinds.some((kind) => census.holders(resource, account, kind).length > 0)) return { is: "accounted" };
  const verdict = suspicionOf(resource, census, account);
  if (verdict.is === "accounted") return verdict;

  const nearby = kinds.flatMap((kind) => census.membersOf(kind));
  const maker = nearby.find(
    (member) => mayBeAt(member, resource.found.place, account) && mayBeMaking(member, resource),
  );
  if (!maker) return verdict;
  if (resource.found.token !== undefined) return { is: "accounted" };
  return { is: "undecided", reason: `${describe(maker.object)} has unfinished work that may have made it` };
}

function suspicionOf(resource: Discovered, census: Census, account: string): Verdict {
  const { bound, rule, found, parent } = resource;
  const { "crossplane-kind": kind, "crossplane-name": name = "" } = found.tags;
  if (kind !== undefined) {
    const isKind = (namespaced: boolean): boolean =>
      kind === `${bound.table.kind}.${familyGroup(bound.table.family, namespaced)}`.toLowerCase();
    if (!isKind(false) && !isKind(true)) return { is: "tagged", kind, name };
    const named = census.membersOf(bound.table.kind).find((member) => bearsTagsOf(member, resource));
    const fate = named && mayBeAt(named, {}, account) ? "holds another" : "is not in the cluster";
    return { is: "orphan", reason: `tagged for ${bound.table.kind} ${name}, which ${fate}` };
  }
  if (found.token !== undefined) return { is: "orphan", reason: "carries the token of a create that no object knows" };

  const sibling = census.namesakes(resource, account).find(({ object }) => manages(object));
  if (sibling) return { is: "orphan", reason: `another revision of ${describe(sibling.object)}` };
  const manager = parent && managerOf(parent, census, account);
  if (!manager || rule.declaredBy?.(manager.spec, found.resource)) return { is: "accounted" };
  return { is: "orphan", reason: `under ${describe(manager)}` };
}

function bearsTagsOf({ object }: Member, { found: { tags } }: Discovered): boolean {
  const kind = `${object.kind}.${groupOf(object)}`.toLowerCase();
  return tags["crossplane-kind"] === kind && tags["crossplane-name"] === object.metadata.name;
}

/** Whether the object is in the middle of a create, or of an update that makes a second resource for a while. */
function mayBeMaking(member: Member, resource: Discovered): boolean {
  const { object, record } = member;
  const { bound, found } = resource;
  const tokens = [record.attempt, record.creating, record.twinSearch].map((part) => part?.token);
  if (found.token !== undefined && tokens.includes(found.token)) return true;
  if (bound.table.tags && !bearsTagsOf(member, resource)) return false;
  if (bound.table.tags && record.updating) return true;
  // What we create carries our token from the start, if its kind can.
  if (record.attempt) return bound.table.recovery !== "token";
  const anotherProviderBegan = annotation(object, ANNOTATIONS.createPending) !== undefined;
  return anotherProviderBegan && record.id === undefined && externalNameOf(object) === undefined;
}
