import { type StandIn, type StandInOptions, startStandIn, timingsOf } from "@hawser/stand-in";
import type { ReleasedHooks, Timing } from "./released.ts";
import { standInServices } from "./services.ts";

export {
  type Call,
  defaultAccount,
  type Effect,
  effects,
  type Moment,
  parseRoleArn,
  partitionOf,
  type Resource,
  type Rule,
  type RuleHandle,
  type ServiceName,
  type Where,
} from "@hawser/stand-in";
export type { TaskMatch, Timing } from "./released.ts";
export { standInServices };

export type AwsOptions = Omit<StandInOptions, "services">;

export interface AwsStandIn extends StandIn, ReleasedHooks {
  readonly timing: Readonly<Timing>;
}

const timings = timingsOf(standInServices);

export const defaultTiming = timings.usual as Timing;
/** Every operation finishes at once. */
export const instantTiming = timings.instant as Timing;
/** The timings that say how long AWS's work takes. The others say how it answers meanwhile. */
export const workDurations: readonly string[] = timings.durations;

/** Starts the stand-in with every family's service. */
export async function startAws(options: AwsOptions): Promise<AwsStandIn> {
  return (await startStandIn({ ...options, services: standInServices })) as AwsStandIn;
}
