/** How the resource that an object holds gets into its record, and out of it. */
import { isDeepStrictEqual } from "node:util";
import { mapValues } from "../../json.ts";
import type { Identity, Observation, Place } from "../kind.ts";
import { ANNOTATIONS, annotate, externalNameOf, timestamp } from "../object.ts";
import type { Environment, Pass } from "../reconcile/pass.ts";
import { recoveryOf, TWIN_WINDOW } from "../recovery/strategies.ts";
import type { Attempt, ResourceRecord } from "./record.ts";

export type LeftoverEntry = NonNullable<ResourceRecord["leftovers"]>[number];

export function withLeftover(record: ResourceRecord, leftover: LeftoverEntry): LeftoverEntry[] {
  const isSame = ({ id, place }: LeftoverEntry): boolean =>
    id === leftover.id && isDeepStrictEqual(place, leftover.place);
  return [...(record.leftovers ?? []).filter((each) => !isSame(each)), leftover];
}

export function twinSearchFor({ clock, options, kind }: Environment, attempt: Attempt): ResourceRecord["twinSearch"] {
  const { token, since, place, key, elsewhere, applied, stranger } = attempt;
  const evidence = recoveryOf(kind).needsFreeKey && {
    applied,
    ...(stranger !== undefined && { strangers: [stranger] }),
  };
  return { token, since, place, key, elsewhere, ...evidence, until: clock.now() + TWIN_WINDOW * options.settleMs };
}

/** Records that `attempt` made this resource. */
export function holdCreated({ draft, env }: Pass, attempt: Attempt, made: Identity & { place: Place }): void {
  const { record } = draft;
  const { id, externalName, incarnation, place } = made;
  const now = env.clock.now();
  const previous = record.id !== id && isDeepStrictEqual(record.place, place) ? record.id : undefined;
  // An external name set since the attempt began is the user's word, and is weighed on the next pass.
  const current = externalNameOf(draft.object);
  if (current === undefined || current === record.name || current === record.alias) {
    annotate(draft.object, ANNOTATIONS.externalName, externalName);
  }
  annotate(draft.object, ANNOTATIONS.createSucceeded, timestamp(now));
  draft.note({
    id,
    name: externalName,
    incarnation,
    place,
    applied: attempt.applied,
    created: now,
    creating: { token: attempt.token, since: attempt.since },
    issued: env.kind.issues ? { lost: true } : attempt.remembered && { values: attempt.remembered },
    attempt: undefined,
    observing: undefined,
    updating: undefined,
    deferred: undefined,
    deleting: undefined,
    ...(attempt.repeat && { twinSearch: twinSearchFor(env, attempt) }),
    ...(previous && { leftovers: withLeftover(record, { id: previous, place, role: "superseded" }) }),
  });
}

/** Forgets all that we knew of the recorded resource. What earlier creates left, or may yet, is still ours to clear. */
export function dropResource({ draft, env }: Pass): void {
  const { attempt, leftovers, twinSearch } = draft.record;
  draft.note({
    ...mapValues(draft.record, () => undefined),
    leftovers,
    twinSearch: attempt ? twinSearchFor(env, attempt) : twinSearch,
  });
}

/** Records a resource that the external name pointed at. */
export function holdAdopted(pass: Pass, observed: Observation, account: string | undefined): void {
  const { draft } = pass;
  const { id, externalName, place, incarnation } = observed;
  const given = externalNameOf(draft.object);
  annotate(draft.object, ANNOTATIONS.externalName, externalName);
  dropResource(pass);
  draft.note({
    id,
    name: externalName,
    alias: given === externalName ? undefined : given,
    place,
    account,
    incarnation,
  });
}

/** Keeps up with what AWS says of the recorded resource, which a blue/green switchover gives another id. */
export function followResource({ draft, env }: Pass, { id, externalName, incarnation }: Observation): void {
  const { name, alias } = draft.record;
  if (incarnation !== undefined && incarnation !== draft.record.incarnation) draft.note({ incarnation });
  if (id === draft.record.id && !env.kind.namedLater) return;
  if (id !== draft.record.id) draft.note({ id });
  if (externalName === name) return;
  draft.note({ name: externalName, alias: alias ?? name });
  if (externalNameOf(draft.object) === name) annotate(draft.object, ANNOTATIONS.externalName, externalName);
}
