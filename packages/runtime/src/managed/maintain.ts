/** What a pass does with a resource that exists. */
import { messageOf } from "../json.ts";
import { publishConnection } from "./connection.ts";
import { create } from "./create.ts";
import { addDefaultTags, hasDefaultTags } from "./default-tags.ts";
import type { Basis, Comparison, External, Observation } from "./kind.ts";
import { clearLeftovers, searchForTwins } from "./leftovers.ts";
import { type Outcome, StaleObject, type Step, step } from "./outcome.ts";
import { twinSearchFor } from "./ownership.ts";
import type { Pass } from "./pass.ts";
import type { Policies } from "./policies.ts";
import { desiredWithSecrets } from "./secret-inputs.ts";
import { finishUpdate, update } from "./update.ts";

export async function maintain(
  pass: Pass,
  policies: Policies,
  external: External,
  observed: Observation,
): Promise<Outcome> {
  const creating = pass.record.creating !== undefined;
  // Finishing a create is part of the create, whatever the policies say of updates.
  const mayUpdate = policies.update || (creating && policies.create);
  const madeByUs = pass.record.created !== undefined;
  pass.addFinalizer();
  // Adding these tags to an adopted resource would make adopting it a write.
  if (!policies.observeOnly && (madeByUs || hasDefaultTags(pass))) addDefaultTags(pass);

  const { desired, missing } = await step("initialize", () =>
    desiredWithSecrets(pass, { generate: madeByUs && mayUpdate }),
  );
  const basis: Basis = { desired, applied: pass.record.applied, creating };
  const { specProblems: problems } = pass;
  const comparison = problems.length === 0 ? external.compare(observed, basis) : undefined;
  const differs = comparison && comparison.changes.length + comparison.revised.length > 0;
  if (differs && mayUpdate && pass.observedInRound) return { is: "unconfirmed" };
  if (comparison) pass.note({ applied: comparison.applied });
  pass.differences = comparison?.differences;
  pass.notices.push(...(comparison?.notices ?? []));
  if (mayUpdate) {
    const refusals = [...problems, ...missing, ...(comparison?.refusals ?? [])];
    pass.problems.push(...refusals.map((message) => ({ step: "update" as const, message })));
  }

  await aside(pass, "publish", () => publishConnection(pass, observed, desired));
  await aside(pass, "delete", async () => {
    await searchForTwins(pass, external);
    if (policies.create || policies.delete) await clearLeftovers(pass, external);
  });

  const unready = waitFor(pass, observed, ["creating", "busy", "deleting"]);
  if (unready) return unready;
  if (!comparison) return { is: "settled" };
  if (policies.lateInitialize && !creating) lateInitialize(pass, external, observed, basis, comparison);

  const { changes, revised } = comparison;
  pass.upToDate = !differs;
  if (policies.update && revised.length > 0) {
    if (!creating) return step("update", () => create(pass, external, observed));
    pass.wakeAt(Date.now());
  }
  if (mayUpdate && changes.length > 0) return step("update", () => update(pass, external, observed, basis, changes));
  return step(creating ? "create" : "update", () => finish(pass, policies, external, observed, basis));
}

/** Work whose failure is reported, but must not keep the resource itself from being looked after. */
async function aside(pass: Pass, name: Step, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof StaleObject) throw error;
    pass.problems.push({ step: name, message: messageOf(error) });
  }
}

function waitFor(pass: Pass, observed: Observation, states: Observation["state"][]): Outcome | undefined {
  if (!states.includes(observed.state)) return undefined;
  const { creating, updating } = pass.record;
  const what = `AWS, which reports "${observed.detail ?? observed.state}"`;
  if (creating) return { is: "waiting", operation: "create", for: what, since: creating.since };
  if (updating) return { is: "waiting", operation: "update", for: what, since: updating.since };
  // Work that we did not start, such as a backup, has no clock of ours.
  return { is: "waiting", for: what, since: Date.now() - 4 * pass.settleMs };
}

function lateInitialize(
  pass: Pass,
  external: External,
  observed: Observation,
  basis: Basis,
  { lateInit }: Comparison,
): void {
  if (observed.state === "failed" || Object.keys(lateInit).length === 0) return;
  const forProvider = { ...lateInit, ...pass.object.spec.forProvider };
  pass.object.spec.forProvider = forProvider;
  // The record must know these values too, or the next pass would take them for an edit.
  const filled = { desired: { ...basis.desired, forProvider }, applied: pass.record.applied, creating: false };
  pass.note({ applied: external.compare(observed, filled).applied });
}

/** Ends the create or update that is under way, now that nothing differs. */
async function finish(
  pass: Pass,
  policies: Policies,
  external: External,
  observed: Observation,
  basis: Basis,
): Promise<Outcome> {
  const { creating, updating } = pass.record;
  const finishing = updating && !updating.finished && (await finishUpdate(pass, external, observed, basis, updating));
  if (finishing) return finishing;
  if (creating && observed.state === "failed") return { is: "settled" };
  const converging = (creating ?? updating) && waitFor(pass, observed, ["converging"]);
  if (converging) return converging;

  if (creating) {
    // The token may leave the resource only once the id is stored.
    await pass.save();
    if (observed.token !== undefined) await external.removeToken(observed);
    // What the next pass would write is written now, so that a Ready object is already quiet.
    const atRest = external.compare(observed, { ...basis, applied: pass.record.applied, creating: false });
    pass.note({ applied: atRest.applied });
    if (policies.lateInitialize) lateInitialize(pass, external, observed, basis, atRest);
  }
  pass.note({ creating: undefined, updating: undefined, deleting: undefined });
  // A create that is no longer needed may still land.
  const { attempt } = pass.record;
  if (attempt) {
    pass.note({ attempt: undefined, twinSearch: twinSearchFor(pass, attempt) });
    pass.wakeAt(Date.now() + pass.settleMs);
  }
  return { is: "settled" };
}
