/** The conditions that follow from a pass. This is the only place that decides them. */
import { ANNOTATIONS, annotation, type Condition, conditionOf } from "./object.ts";
import { type Outcome, type Step, STEPS } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import { deadlineOf, timeoutProblems } from "./timeouts.ts";

const ASYNC_FAILURES: Partial<Record<Step, string>> = {
  create: "AsyncCreateFailure",
  update: "AsyncUpdateFailure",
  delete: "AsyncDeleteFailure",
};

export interface Fault {
  /** The reason of the Synced condition. */
  reason: string;
  /** The reason of the event. */
  event: string;
  asyncReason: string | undefined;
  message: string;
}

/** Everything that keeps the object from being synced, the gravest first. */
export function faultsOf(pass: Pass, outcome: Outcome): Fault[] {
  if (outcome.is === "paused") return [];
  const problems = [
    ...(outcome.is === "failed" ? [outcome] : []),
    ...pass.problems,
    ...timeoutProblems(pass).map((message) => ({ step: "initialize" as const, message })),
  ];
  const faults = problems.map(({ step, message }): Fault => {
    const [prefix, event] = STEPS[step];
    return { reason: "ReconcileError", event, asyncReason: ASYNC_FAILURES[step], message: prefix + message };
  });
  const deadline = deadlineOf(pass);
  if (!deadline || Date.now() < deadline.at) return faults;
  const { reason, message } = deadline;
  return [{ reason, event: reason, asyncReason: reason, message }, ...faults];
}

const holds = (type: string, reason: string, message?: string): Condition => ({
  type,
  status: "True",
  reason,
  ...(message && { message }),
});

const fails = (type: string, reason: string, message?: string): Condition => ({
  ...holds(type, reason, message),
  status: "False",
});

/** By type: the new condition, null to remove it, or undefined when this pass learnt nothing about it. */
export function conditionsAfter(
  pass: Pass,
  outcome: Outcome,
  faults: Fault[],
): Record<string, Condition | null | undefined> {
  if (outcome.is === "paused") {
    const why = `Reconciliation is paused by the annotation ${ANNOTATIONS.paused} or by empty managementPolicies`;
    return { Synced: fails("Synced", "ReconcilePaused", why) };
  }
  const [fault] = faults;
  const message = faults.map((each) => each.message).join("; ");
  const pending = Object.entries(pass.observed?.pending ?? {}).map(([name, to]) => `${name}: ${JSON.stringify(to)}`);
  const listed = (type: string, reason: string, items: string[]): Condition | null | undefined => {
    if (items.length > 0) return holds(type, reason, items.join("; "));
    return pass.observed ? null : undefined;
  };
  const tested = annotation(pass.stored, ANNOTATIONS.test) === "true" && pass.upToDate;
  return {
    Synced: fault ? fails("Synced", fault.reason, message) : holds("Synced", "ReconcileSuccess"),
    Ready: readiness(pass, outcome),
    LastAsyncOperation: lastOperation(pass, outcome, faults),
    PendingChanges: listed("PendingChanges", "DeferredByAWS", pending),
    Warning: listed("Warning", "NeedsAttention", pass.notices),
    Test: tested && outcome.is === "settled" ? holds("Test", "UpToDate") : undefined,
  };
}

function readiness(pass: Pass, outcome: Outcome): Condition | undefined {
  const waiting = outcome.is === "waiting" ? `Waiting for ${outcome.for}` : undefined;
  const { observed, record } = pass;
  if (pass.isDeleting) return fails("Ready", "Deleting", waiting);
  if (!observed) {
    const cannotCreate = outcome.is === "failed" && outcome.step !== "create";
    if (pass.absent && cannotCreate) return fails("Ready", "Unavailable", "The resource does not exist");
    const unsure = waiting !== undefined && conditionOf(pass.stored, "Ready")?.status !== "True";
    return pass.absent || unsure ? fails("Ready", "Creating", waiting) : undefined;
  }
  if (observed.state === "failed" || observed.state === "deleting") {
    return fails("Ready", "Unavailable", `AWS reports "${observed.detail ?? observed.state}"`);
  }
  if (record.creating || observed.state === "creating") return fails("Ready", "Creating", waiting);
  return holds("Ready", "Available", waiting);
}

function lastOperation(pass: Pass, outcome: Outcome, faults: Fault[]): Condition | undefined {
  const type = "LastAsyncOperation";
  const failure = faults.find(({ asyncReason }) => asyncReason);
  if (failure?.asyncReason) return fails(type, failure.asyncReason, failure.message);
  const acted = pass.record.created !== undefined || conditionOf(pass.stored, type) !== undefined;
  return acted && outcome.is !== "failed" ? holds(type, "Success") : undefined;
}
