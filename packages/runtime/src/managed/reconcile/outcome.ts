/** What the steps of a pass return, and how their results add up. */
import { type BackoffLimits, KubeError } from "@hawser/kube";
import { messageOf } from "../../json.ts";
import {
  awaitedBy,
  patienceFor,
  Conflict,
  type ConflictReason,
  deferralOf,
  type Difference,
  type Observation,
  type Operation,
} from "../kind.ts";

/** How a pass ended. `status/` turns this into conditions and events, and `controller/` into the next wake-up. */
export type Outcome =
  /** `asBefore`: by the same inputs as the last pass, whose status therefore stands. */
  | { is: "settled"; asBefore?: true }
  | { is: "paused" }
  /** Something was done, and the next pass should look at the result straight away. */
  | { is: "acted" }
  | Waiting
  /** With `awaits`, the service is known to refuse like this for a while, until what that names has happened. */
  | {
      is: "failed";
      step: Step;
      message: string;
      conflict?: ConflictReason;
      awaits?: string;
      patienceMs?: number | undefined;
    }
  /** The object changed under us; nothing is known until it is read again. */
  | { is: "stale" }
  /** A shared read called for a write, which only a read of our own may justify. */
  | { is: "unconfirmed" }
  | { is: "released"; why: Release };

/** Why a deleted object is let go: it never held a resource, its policies keep it, or what became of it. */
export type Release = "never-held" | "policy" | "gone" | "replaced" | "left";

/** The next pass comes after `delayMs`, or else the later the longer it has been `since`, and by `until` at the latest. */
export interface Waiting {
  is: "waiting";
  operation?: Operation;
  for: string;
  since?: number;
  delayMs?: number;
  until?: number;
  /** The other object that goes first, and will hold the resource unless it gives way. */
  behind?: string;
}

export interface Problem {
  step: Step;
  message: string;
}

/** What a step learnt. Whatever it leaves out, it says nothing about. */
export interface Findings {
  /** The object's resource. */
  observed?: Observation;
  /** `observed` comes from the batch's shared read. */
  batched?: boolean;
  /** Why the object has no resource: AWS has believably said that there is none, or the one that it names is not its own. */
  lacking?: "absent" | "foreign";
  /** A digest of all that a routine poll depends on. */
  inputs?: string | undefined;
  /** Set once the spec has been compared with the resource. */
  differences?: Difference[] | undefined;
  failedRollouts?: string[] | undefined;
  upToDate?: boolean;
  /** Faults that make the object unsynced without ending the pass. */
  problems?: Problem[];
  /** What the user should know though nothing has failed. */
  notices?: string[];
  /** The ProviderConfig's limits for retries. */
  backoff?: BackoffLimits;
  /** The latest time at which the next pass should run. */
  wakeBy?: number;
}

export interface Result extends Findings {
  outcome: Outcome;
}

/** Lists are joined and the earlier wake-up stands. For the rest, the later word wins. */
export function combine<T extends Findings>(earlier: Findings, later: T): T {
  return {
    ...earlier,
    ...later,
    problems: [...(earlier.problems ?? []), ...(later.problems ?? [])],
    notices: [...(earlier.notices ?? []), ...(later.notices ?? [])],
    wakeBy: Math.min(earlier.wakeBy ?? Infinity, later.wakeBy ?? Infinity),
  };
}

/** Goes on to the `rest` of a pass, and keeps what has been `learnt` so far even if that fails. */
export async function proceed(learnt: Findings, rest: () => Promise<Result>): Promise<Result> {
  return combine(learnt, await rest().catch((error: unknown): Result => ({ outcome: outcomeOf(error) })));
}

export const isAsBefore = (outcome: Outcome): boolean => outcome.is === "settled" && outcome.asBefore === true;

/** Each step's error prefix and event reason, as Crossplane words them. */
export const STEPS = {
  policy: ["", "CannotUseInvalidManagementPolicy"],
  initialize: ["", "CannotInitializeManagedResource"],
  references: ["cannot resolve references: ", "CannotResolveResourceReferences"],
  connect: ["connect failed: ", "CannotConnectToProvider"],
  observe: ["observe failed: ", "CannotObserveExternalResource"],
  hold: ["", "CannotHoldExternalResource"],
  create: ["create failed: ", "CannotCreateExternalResource"],
  update: ["update failed: ", "CannotUpdateExternalResource"],
  delete: ["delete failed: ", "CannotDeleteExternalResource"],
  publish: ["cannot publish connection details: ", "CannotPublishConnectionDetails"],
  save: ["cannot update the object: ", "CannotUpdateManagedResource"],
} as const;

export type Step = keyof typeof STEPS;

/** A conditional write to the object lost to another writer, or the object is gone. */
export class StaleObject extends Error {}

export class StepError extends Error {
  readonly step: Step;

  constructor(step: Step, cause: unknown) {
    super(messageOf(cause), { cause });
    this.step = step;
  }
}

/** Runs `work`, and names the step in any error that does not name one yet. */
export async function step<T>(name: Step, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof StepError || error instanceof StaleObject ? error : new StepError(name, error);
  }
}

/** Work whose failure is reported, but must not keep the resource itself from being looked after. */
export async function aside(name: Step, work: () => Promise<Findings>): Promise<Findings> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof StaleObject) throw error;
    return { problems: [{ step: name, message: messageOf(error) }] };
  }
}

export function outcomeOf(error: unknown): Outcome {
  if (error instanceof StaleObject) return { is: "stale" };
  const cause = error instanceof StepError ? error.cause : error;
  const deferral = deferralOf(cause);
  if (deferral) return { is: "waiting", for: deferral.detail, delayMs: deferral.retryInMs };
  const fallback = error instanceof KubeError ? "save" : "observe";
  const awaits = awaitedBy(cause);
  const step = error instanceof StepError ? error.step : fallback;
  return {
    is: "failed",
    step,
    message: messageOf(error),
    ...(awaits !== undefined && { awaits, patienceMs: patienceFor(cause) }),
    ...(cause instanceof Conflict && { conflict: cause.reason }),
  };
}
