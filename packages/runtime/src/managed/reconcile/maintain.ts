/** What a pass does with a resource that exists. */
import { addDefaultTags, hasDefaultTags } from "../inputs/default-tags.ts";
import { desiredWithSecrets } from "../inputs/secret-inputs.ts";
import type { Comparison, ComparisonInput, External, Observation } from "../kind.ts";
import { twinSearchFor } from "../ownership/holding.ts";
import { clearLeftovers } from "../recovery/leftovers.ts";
import { publishConnection } from "../status/connection.ts";
import { create } from "./create.ts";
import { aside, combine, type Findings, proceed, type Result, step } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import type { Task } from "./reconcile.ts";
import { finishUpdate, update } from "./update.ts";

const SETTLED: Result = { outcome: { is: "settled" } };

export async function maintain(pass: Pass, task: Task, observed: Observation, batched: boolean): Promise<Result> {
  const { draft } = pass;
  const { policies, external, specProblems } = task;
  const updates = mayUpdate(pass, task);
  draft.addFinalizer();
  // Adding these tags to an adopted resource would make adopting it a write.
  if (!policies.observeOnly && (draft.record.created !== undefined || hasDefaultTags(pass))) addDefaultTags(pass);

  const secrets = await step("initialize", () => desiredWithSecrets(pass, updates ? "maintain" : "read"));
  const { applied, creating } = draft.record;
  const input: ComparisonInput = { desired: secrets.desired, applied, creating: creating !== undefined };
  const comparison = specProblems.length === 0 ? external.compare(observed, input) : undefined;
  if (comparison && differs(comparison) && updates && batched) return { outcome: { is: "unconfirmed" } };
  if (comparison) draft.note({ applied: comparison.applied });

  const refusals = updates ? [...specProblems, ...secrets.missing, ...(comparison?.refusals ?? [])] : [];
  const compared: Findings = {
    differences: comparison?.differences,
    notices: [...secrets.notices, ...(comparison?.notices ?? [])],
    problems: refusals.map((message) => ({ step: "update", message })),
  };
  const published = await aside("publish", () => publishConnection(pass, observed, input.desired).then(() => ({})));
  const cleared = await aside("delete", () => clearLeftovers(pass, external, policies));

  return proceed([published, cleared].reduce(combine, compared), async () => {
    const unready = waitFor(pass, observed, ["creating", "busy", "deleting"]);
    if (unready) return unready;
    if (!comparison) return SETTLED;
    return proceed({ upToDate: !differs(comparison) }, () => converge(pass, task, observed, input, comparison));
  });
}

/** Finishing a create is part of the create, whatever the policies say of updates. */
const mayUpdate = ({ draft }: Pass, { policies }: Task): boolean =>
  policies.update || (draft.record.creating !== undefined && policies.create);

const differs = ({ changes, revised }: Comparison): boolean => changes.length + revised.length > 0;

async function converge(
  pass: Pass,
  task: Task,
  observed: Observation,
  input: ComparisonInput,
  comparison: Comparison,
): Promise<Result> {
  const { policies, external } = task;
  const { changes, revised } = comparison;
  if (policies.lateInitialize && !input.creating) lateInitialize(pass, external, observed, input, comparison);
  const revises = policies.update && revised.length > 0;
  if (revises && !input.creating) return step("update", () => create(pass, task, observed));

  // A revision that has to wait for the create to end is due straight after it.
  return proceed(revises ? { wakeBy: pass.env.clock.now() } : {}, () =>
    mayUpdate(pass, task) && changes.length > 0
      ? step("update", () => update(pass, external, observed, input, changes))
      : step(input.creating ? "create" : "update", () => finish(pass, task, observed, input)),
  );
}

function waitFor({ draft, env }: Pass, observed: Observation, states: Observation["state"][]): Result | undefined {
  if (!states.includes(observed.state)) return undefined;
  const { creating, updating } = draft.record;
  const wait = { is: "waiting", for: `AWS, which reports "${observed.detail ?? observed.state}"` } as const;
  if (creating) return { outcome: { ...wait, operation: "create", since: creating.since } };
  if (updating) return { outcome: { ...wait, operation: "update", since: updating.since } };
  // Work that we did not start, such as a backup, has no clock of ours.
  return { outcome: { ...wait, delayMs: env.options.settleMs } };
}

function lateInitialize(
  { draft }: Pass,
  external: External,
  observed: Observation,
  { desired }: ComparisonInput,
  { lateInit }: Comparison,
): void {
  if (observed.state === "failed" || Object.keys(lateInit).length === 0) return;
  const forProvider = { ...lateInit, ...draft.object.spec.forProvider };
  draft.object.spec.forProvider = forProvider;
  // The record must know these values too, or the next pass would take them for an edit.
  const filled = { desired: { ...desired, forProvider }, applied: draft.record.applied, creating: false };
  draft.note({ applied: external.compare(observed, filled).applied });
}

/** Ends the create or update that is under way, now that nothing differs. */
async function finish(pass: Pass, task: Task, observed: Observation, input: ComparisonInput): Promise<Result> {
  const { draft, env } = pass;
  const { policies, external } = task;
  const { creating, updating, observing } = draft.record;
  // An object that has turned observer may have handed its resource over, and must leave it as it is.
  if (updating && !updating.finished && !observing) {
    const finishing = await finishUpdate(pass, external, observed, input, updating);
    if (finishing) return finishing;
  }
  if (creating && observed.state === "failed") return SETTLED;
  const converging = (creating ?? updating) && waitFor(pass, observed, ["converging"]);
  if (converging) return converging;

  if (creating) {
    if (observed.token !== undefined && !observing) {
      // The token may leave the resource only once the id is stored.
      await draft.confirm();
      await external.removeToken(observed);
    }
    // What the next pass would write is written now, so that a Ready object is already quiet.
    const atRest = external.compare(observed, { ...input, applied: draft.record.applied, creating: false });
    draft.note({ applied: atRest.applied });
    if (policies.lateInitialize) lateInitialize(pass, external, observed, input, atRest);
  }
  draft.note({ creating: undefined, updating: undefined, deleting: undefined });
  // A create that is no longer needed may still land.
  const { attempt } = draft.record;
  if (!attempt) return SETTLED;
  draft.note({ attempt: undefined, twinSearch: twinSearchFor(env, attempt) });
  return { ...SETTLED, wakeBy: env.clock.now() + env.options.settleMs };
}
