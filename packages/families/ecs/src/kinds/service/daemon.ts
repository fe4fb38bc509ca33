/** A daemon runs one task on each instance, so ECS sets its count and its maximum of 100 percent itself. */
import type { Sides, UpdateContext } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { ServiceParameters } from "../../../generated/service.types.ts";
import type { Types } from "./hooks.ts";

/** A daemon's minimum must be below its maximum, so a replica's default stands for the daemon's. */
export const REPLICA_MINIMUM = 100;
const DAEMON_MINIMUM = 0;

const isDaemon = ({ schedulingStrategy }: { schedulingStrategy?: string | undefined }): boolean =>
  schedulingStrategy === "DAEMON";

export const sameUnlessDaemon = (want: unknown, have: unknown, { resource }: Sides<Types>): boolean =>
  isDaemon(resource) || want === have;

export function sameMinimum(want: unknown, have: unknown, { resource, strict }: Sides<Types>): boolean {
  if (isDaemon(resource) && want === REPLICA_MINIMUM) return !strict || (have ?? DAEMON_MINIMUM) === DAEMON_MINIMUM;
  return want === (have ?? 0);
}

export function countUnlessDaemon(parameters: ServiceParameters): ServiceParameters {
  const { desiredCount = 0, deploymentMaximumPercent, ...rest } = parameters;
  if (!isDaemon(parameters)) return { ...parameters, desiredCount };
  if (rest.deploymentMinimumHealthyPercent === REPLICA_MINIMUM) delete rest.deploymentMinimumHealthyPercent;
  return rest;
}

export function withinDaemonLimits({ request, resource }: UpdateContext<Types>): void {
  if (!isDaemon(resource)) return;
  const configuration = asFields(request.deploymentConfiguration);
  delete configuration.maximumPercent;
  if (configuration.minimumHealthyPercent === REPLICA_MINIMUM) configuration.minimumHealthyPercent = DAEMON_MINIMUM;
}

export function warnOfDaemonMinimum({ spec, have, resource }: Sides<Types>): string[] {
  if (!isDaemon(resource) || spec.deploymentMinimumHealthyPercent !== REPLICA_MINIMUM) return [];
  const live = have.deploymentMinimumHealthyPercent ?? DAEMON_MINIMUM;
  return [`deploymentMinimumHealthyPercent is ${live} in AWS: a daemon's must be below ${REPLICA_MINIMUM}`];
}
