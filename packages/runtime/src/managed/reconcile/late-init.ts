/** Values that we copy from the resource into the spec. They are not the user's word, so they give way to AWS. */
import { type Fields, pickBy } from "../../json.ts";
import type { Comparison, ComparisonInput, External, Observation } from "../kind.ts";
import { emit, type Pass } from "./pass.ts";

export function lateInitialize(
  pass: Pass,
  external: External,
  observed: Observation,
  input: ComparisonInput,
  { lateInit }: Comparison,
): void {
  if (observed.state === "failed") return;
  const { forProvider } = pass.draft.object.spec;
  const missing = pickBy(lateInit, (_value, name) => forProvider[name] === undefined);
  copyIn(pass, external, observed, input, missing);
}

/** Replaces these copies with what the resource has now. */
export async function giveWay(
  pass: Pass,
  external: External,
  observed: Observation,
  input: ComparisonInput,
  live: Fields,
): Promise<void> {
  copyIn(pass, external, observed, input, live);
  await pass.draft.save();
  const fields = Object.keys(live).join(", ");
  await emit(pass, "Normal", "FollowedExternalResource", `${fields} had only been copied from AWS, and now follows it`);
}

function copyIn(
  { draft }: Pass,
  external: External,
  observed: Observation,
  { desired }: ComparisonInput,
  values: Fields,
): void {
  const copied = Object.keys(values);
  if (copied.length === 0) return;
  const forProvider = pickBy({ ...draft.object.spec.forProvider, ...values }, (value) => value !== undefined);
  draft.object.spec.forProvider = forProvider;
  // The record must know these values too, or the next pass would take them for an edit.
  const filled = { desired: { ...desired, forProvider }, applied: draft.record.applied, creating: false, copied };
  draft.note({ applied: external.compare(observed, filled).applied });
}
