/** The end of a create or an update: once nothing differs, or nothing but changes that are stuck. */
import { type ComparisonInput, type External, InProgress, type Observation } from "../kind.ts";
import { twinSearchFor } from "../ownership/holding.ts";
import type { Updating } from "../ownership/record.ts";
import { isInForce } from "../status/deferred-secrets.ts";
import { lateInitialize } from "./late-init.ts";
import type { Result } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import type { Task } from "./reconcile.ts";

export const SETTLED: Result = { outcome: { is: "settled" } };

/** On the clock of the operation that is under way. */
function waiting({ draft, env }: Pass, what: string, until?: number): Result {
  const { creating, updating } = draft.record;
  const wait = { is: "waiting", for: what, ...(until && { until }) } as const;
  if (creating) return { outcome: { ...wait, operation: "create", since: creating.since } };
  if (updating) return { outcome: { ...wait, operation: "update", since: updating.since } };
  // Work that we did not start, such as a backup, has no clock of ours.
  return { outcome: { ...wait, delayMs: env.options.settleMs } };
}

export function waitFor(pass: Pass, observed: Observation, states: Observation["state"][]): Result | undefined {
  if (!states.includes(observed.state)) return undefined;
  return waiting(pass, `AWS, which reports "${observed.detail ?? observed.state}"`);
}

/** What a pass knows by the time that it has nothing more to send. */
export interface Finishing {
  observed: Observation;
  input: ComparisonInput;
  /** Fields whose pending value AWS is about to apply. */
  imminent: string[];
  /** Some changes are refused, or will not settle. Their update stays in the record, which paces its retries. */
  stuck: boolean;
}

export async function finish(pass: Pass, task: Task, finishing: Finishing): Promise<Result> {
  const { draft, env } = pass;
  const { observed, stuck } = finishing;
  const { creating, updating, observing } = draft.record;
  const early = updating && waitForEffect(pass, updating, finishing);
  if (early) return early;
  // An object that has turned observer may have handed its resource over, and must leave it as it is.
  if (updating && !updating.finished && !observing && (!stuck || updating.sent)) {
    const lastStep = await finishUpdate(pass, task.external, finishing, updating);
    if (lastStep) return lastStep;
  }
  if (creating && observed.state === "failed") return SETTLED;
  const converging = (creating ?? updating) && waitFor(pass, observed, ["converging"]);
  if (converging) return converging;

  if (creating) {
    const deferred = draft.record.deferred?.secrets.filter((id) => !isInForce(pass, observed, id)) ?? [];
    if (deferred.length > 0) return waiting(pass, `the new ${deferred.join(", ")} to work`);
    await finishCreate(pass, task, finishing);
  }
  draft.note({ creating: undefined, deleting: undefined, ...(!stuck && { updating: undefined }) });
  // A create that is no longer needed may still land.
  const { attempt } = draft.record;
  if (!attempt) return SETTLED;
  draft.note({ attempt: undefined, twinSearch: twinSearchFor(env, attempt) });
  return { ...SETTLED, wakeBy: env.clock.now() + env.options.settleMs };
}

/** Ready means usable now, and a resource may go on saying that it is available until a change's outage begins. */
function waitForEffect(pass: Pass, { at, sent }: Updating, { imminent, input }: Finishing): Result | undefined {
  const { kind, clock, options } = pass.env;
  const pending = imminent.filter((field) => sent?.includes(field));
  if (pending.length > 0) return waiting(pass, `AWS to apply ${pending.join(", ")}`);
  const believedFrom = at + options.settleMs;
  const mayBeStale = kind.staleReads && input.creating && sent && clock.now() < believedFrom;
  return mayBeStale ? waiting(pass, "the last change to take effect", believedFrom) : undefined;
}

/** The last step of an update, such as a reboot. Resolves to nothing when none is needed. */
async function finishUpdate(
  pass: Pass,
  external: External,
  { observed, input, stuck }: Finishing,
  updating: Updating,
): Promise<Result | undefined> {
  const { draft, env } = pass;
  // The step may delete what a new id replaces, so that id must be stored first.
  await draft.save();
  try {
    if (!(await external.finishUpdate(observed, input, { stuck }))) {
      // A stuck update lasts, and must not take a later pending change for its own.
      if (stuck) draft.note({ updating: { ...updating, finished: true } });
      return undefined;
    }
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    return { outcome: { is: "waiting", operation: "update", for: error.message, since: updating.since } };
  }
  draft.note({ updating: { ...updating, at: env.clock.now(), finished: true } });
  await draft.save();
  return { outcome: { is: "acted" } };
}

async function finishCreate(pass: Pass, { external, policies }: Task, { observed, input }: Finishing): Promise<void> {
  const { draft } = pass;
  if (observed.token !== undefined && !draft.record.observing) {
    // The token may leave the resource only once the id is stored.
    await draft.confirm();
    await external.removeToken(observed);
  }
  // What the next pass would write is written now, so that a Ready object is already quiet.
  const atRest = external.compare(observed, { ...input, applied: draft.record.applied, creating: false });
  draft.note({ applied: atRest.applied });
  if (policies.lateInitialize) lateInitialize(pass, external, observed, input, atRest);
}
