import { isDeepStrictEqual } from "node:util";
import { keyOf } from "@hawser/kube";
import { type DryRun, familyGroup, type ManagedObject, peerRecord } from "@hawser/runtime";
import { manages } from "../orphans/verdict.ts";
import type { Objects, Subject } from "./objects.ts";

/** A note for each stored object that already manages the resource which this one is about to adopt. */
export async function rivalsOf({ kind: { table }, stored }: Subject, run: DryRun, objects: Objects): Promise<string[]> {
  const own = peerRecord(run.object);
  if (!run.observed || !manages(run.object) || (stored && peerRecord(stored)?.id === own?.id)) return [];
  const scopes = [false, true].map((namespaced) =>
    // The note is a courtesy, so a kind that is not served or may not be listed does not fail the plan.
    objects.others({ group: familyGroup(table.family, namespaced), kind: table.kind }).catch(() => []),
  );
  return ((await Promise.all(scopes)).flat() as ManagedObject[])
    .filter((peer) => {
      const { id, place, account } = peerRecord(peer) ?? {};
      return manages(peer) && isDeepStrictEqual([id, place, account], [own?.id, own?.place, own?.account]);
    })
    .map(({ kind, metadata }) => `${kind} ${keyOf(metadata)} already manages this resource, and the two would compete`);
}
