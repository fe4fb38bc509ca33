import { KubeError } from "@hawser/kube";
import { messageOf } from "../json.ts";
import type { Operation } from "./kind.ts";

/** How a pass ended. `status.ts` turns this into conditions, events and the next wake-up. */
export type Outcome =
  /** `asBefore`: by the same inputs as the last pass, whose status therefore stands. */
  | { is: "settled"; asBefore?: true }
  | { is: "paused" }
  /** Something was done, and the next pass should look at the result straight away. */
  | { is: "acted" }
  | { is: "waiting"; operation?: Operation; for: string; since: number; until?: number }
  | { is: "failed"; step: Step; message: string }
  /** The object changed under us; nothing is known until it is read again. */
  | { is: "stale" }
  /** A shared read called for a write, which only a read of our own may justify. */
  | { is: "unconfirmed" }
  | { is: "released" };

export const isAsBefore = (outcome: Outcome): boolean => outcome.is === "settled" && outcome.asBefore === true;

/** The longer an operation has taken, the less often it is worth asking: after this share of the time so far. */
export const PATIENCE = 1 / 4;

/** Each step's error prefix and event reason, as Crossplane words them. */
export const STEPS = {
  policy: ["", "CannotUseInvalidManagementPolicy"],
  initialize: ["", "CannotInitializeManagedResource"],
  references: ["cannot resolve references: ", "CannotResolveResourceReferences"],
  connect: ["connect failed: ", "CannotConnectToProvider"],
  observe: ["observe failed: ", "CannotObserveExternalResource"],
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

/** An error for a request that was held back until its turn, which is no fault. */
interface PutOff {
  retryInMs?: number;
  detail: string;
}

export function outcomeOf(error: unknown): Outcome {
  if (error instanceof StaleObject) return { is: "stale" };
  const { retryInMs, detail } = Object(error instanceof StepError ? error.cause : error) as PutOff;
  if (retryInMs !== undefined) return { is: "waiting", for: detail, since: Date.now() - retryInMs / PATIENCE };
  const fallback = error instanceof KubeError ? "save" : "observe";
  return { is: "failed", step: error instanceof StepError ? error.step : fallback, message: messageOf(error) };
}
