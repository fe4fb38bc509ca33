/** Rule 3, second half: a resource that vanishes is not replaced by an empty one unnoticed. */
import { asText } from "../../json.ts";
import { plainDesired } from "../inputs/secret-inputs.ts";
import { type External, Refusal } from "../kind.ts";
import { ANNOTATIONS, annotation, externalNameOf, hasFinalizer, type ManagedObject } from "../object.ts";
import type { Pass } from "../reconcile/pass.ts";
import type { ResourceRecord } from "./record.ts";

/** For an object whose resource is absent. Throws if it had one, and a person must say whether to make another. */
export async function refuseIfProtected(pass: Pass, external: External): Promise<void> {
  const { draft, env } = pass;
  const given = annotation(draft.object, ANNOTATIONS.recreate);
  const mayRecreate = given === undefined ? !env.kind.asksForProtection?.(plainDesired(pass)) : given === "true";
  if (mayRecreate) return;

  const name = externalNameOf(draft.object);
  if (name !== undefined && wasSeenByAnotherProvider(draft.object)) {
    // The status is about to forget it.
    draft.note({
      id: name,
      name,
      place: env.kind.placeOf(plainDesired(pass), name),
      account: await external.account(),
    });
  }
  const { id, name: known = id } = draft.record;
  if (id === undefined) return;
  const why = given === undefined ? "this object asks for protection" : `${ANNOTATIONS.recreate} is not "true"`;
  throw new Refusal(
    `${known ?? ""} no longer exists, and is not made again because ${why}. To take up a restored one, set ` +
      `${ANNOTATIONS.externalName} to it. To create from the spec, which without a snapshot to restore from ` +
      `makes an empty one, set the annotation ${ANNOTATIONS.recreate} to "true"`,
  );
}

const wasSeenByAnotherProvider = (object: ManagedObject): boolean =>
  hasFinalizer(object) &&
  (annotation(object, ANNOTATIONS.record) ?? object.status?.record) === undefined &&
  asText(object.status?.atProvider?.id) !== undefined;

/** The resource that vanished before the present one was made, if one did. */
export function replacedResourceOf({ recreated, created = 0 }: ResourceRecord): ResourceRecord["recreated"] {
  return recreated && created >= recreated.at ? recreated : undefined;
}

export function recreateProblems(object: ManagedObject): string[] {
  const given = annotation(object, ANNOTATIONS.recreate);
  if (given === undefined || given === "true" || given === "false") return [];
  return [
    `annotation ${ANNOTATIONS.recreate} is ${JSON.stringify(given.slice(0, 40))}: use "true" or "false". ` +
      "Until then a resource that vanishes is not made again",
  ];
}
