/** Rule 2: a holder deletes, and changes, only the incarnation that it held. A namesake made since is a stranger's. */
import type { ManagedKind, Observation } from "../kind.ts";
import { ANNOTATIONS } from "../object.ts";
import { reusesIds } from "../recovery/strategies.ts";

interface Known {
  incarnation?: string | undefined;
}

/** A resource that is still being made may show no incarnation yet, and ours was past that. */
export function isAnotherIncarnation({ incarnation: held }: Known, { incarnation, state }: Observation): boolean {
  if (held === undefined) return false;
  return incarnation === undefined ? state === "creating" : incarnation !== held;
}

/** Whether what a read shows after an accepted delete is surely the resource that we asked AWS to delete. */
export function provesIncarnation(kind: ManagedKind, held: Known, observed: Observation): boolean {
  if (!reusesIds(kind) || observed.deleteFailed) return true;
  return held.incarnation !== undefined && held.incarnation === observed.incarnation;
}

export const replacedMessage = ({ externalName }: Observation): string =>
  `${externalName} is not the one that this object held, but another made since under the same name, and is left ` +
  `alone. If this object should manage it, remove the annotation ${ANNOTATIONS.record}`;
