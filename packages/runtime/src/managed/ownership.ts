/** Which resource an object holds, and how that gets into its record. */
import { isDeepStrictEqual } from "node:util";
import { mapValues } from "../json.ts";
import { peersOf } from "./groups.ts";
import type { External, Identity, Observation } from "./kind.ts";
import { ANNOTATIONS, annotate, externalNameOf, type ManagedObject, timestamp } from "./object.ts";
import type { Pass } from "./pass.ts";
import { type Attempt, ownerOf, peerRecord, type ResourceRecord } from "./record.ts";

/** How many settling times we watch for a twin after a repeated create. */
export const TWIN_WINDOW = 2;

export function describeObject({ kind, metadata }: ManagedObject): string {
  return `${kind} "${metadata.namespace ? `${metadata.namespace}/` : ""}${metadata.name}"`;
}

const heldId = (object: ManagedObject): string | undefined => peerRecord(object)?.id ?? externalNameOf(object);

/** Another object of this kind that holds the resource. The same name elsewhere is another resource. */
export async function holderOf(pass: Pass, { id, place }: Observation): Promise<ManagedObject | undefined> {
  const self = ownerOf(pass.object);
  const { account } = pass.record;
  const holds = (peer: ManagedObject): boolean => {
    const held = peerRecord(peer);
    if (held?.id === undefined) return true;
    const sameAccount = (held.account ?? account) === (account ?? held.account);
    return isDeepStrictEqual(held.place, place) && sameAccount;
  };
  return (await peersOf(pass.env, pass.env.kind.kind, { index: heldId, key: id })).find(
    (peer) => ownerOf(peer) !== self && holds(peer),
  );
}

/** The resources that the attempt with this token made. */
export async function madeBy(
  pass: Pass,
  external: External,
  { token, place, key, since }: Pick<Attempt, "token" | "place" | "key" | "since">,
): Promise<Observation[]> {
  const found = await external.search({ place, key, since });
  switch (pass.env.kind.recovery) {
    case "token":
      return found.filter((resource) => resource.token === token);
    case "name":
    case "setting":
      return found.filter((resource) => resource.state !== "deleting");
    case "key": {
      const holders = await Promise.all(found.map((resource) => holderOf(pass, resource)));
      return found.filter((_resource, index) => !holders[index]);
    }
  }
}

export function withLeftover(
  record: ResourceRecord,
  leftover: NonNullable<ResourceRecord["leftovers"]>[number],
): ResourceRecord["leftovers"] {
  return [...(record.leftovers ?? []).filter(({ id }) => id !== leftover.id), leftover];
}

export function twinSearchFor(pass: Pass, { token, since, place, key }: Attempt): ResourceRecord["twinSearch"] {
  return { token, since, place, key, until: Date.now() + TWIN_WINDOW * pass.settleMs };
}

/** Records that `attempt` made this resource. */
export function holdCreated(pass: Pass, attempt: Attempt, { id, externalName }: Identity): void {
  const { record } = pass;
  const now = Date.now();
  const previous = record.id !== id && isDeepStrictEqual(record.place, attempt.place) ? record.id : undefined;
  // An external name set since the attempt began is the user's word, and is weighed on the next pass.
  const current = externalNameOf(pass.object);
  if (current === undefined || current === record.name || current === record.alias) {
    annotate(pass.object, ANNOTATIONS.externalName, externalName);
  }
  annotate(pass.object, ANNOTATIONS.createSucceeded, timestamp(now));
  pass.note({
    id,
    name: externalName,
    place: attempt.place,
    applied: attempt.applied,
    created: now,
    creating: { token: attempt.token, since: attempt.since },
    attempt: undefined,
    updating: undefined,
    deleting: undefined,
    ...(attempt.repeat && { twinSearch: twinSearchFor(pass, attempt) }),
    ...(previous && { leftovers: withLeftover(record, { id: previous, place: attempt.place, role: "superseded" }) }),
  });
}

/** Records a resource that the external name pointed at. Nothing that we knew of an earlier one applies to it. */
export function holdAdopted(pass: Pass, { id, externalName, place }: Observation, account: string | undefined): void {
  const given = externalNameOf(pass.object);
  const { attempt, leftovers, twinSearch } = pass.record;
  annotate(pass.object, ANNOTATIONS.externalName, externalName);
  pass.note({
    ...mapValues(pass.record, () => undefined),
    id,
    name: externalName,
    alias: given === externalName ? undefined : given,
    place,
    account,
    leftovers,
    twinSearch: attempt ? twinSearchFor(pass, attempt) : twinSearch,
  });
}
