/** How a service's deployments are going. The read puts the primary one first. */
import type { Deployment, Service } from "@aws-sdk/client-ecs";
import type { ResourceContext, Sides } from "@hawser/binding";
import type { State } from "@hawser/runtime";
import type { Types } from "./hooks.ts";

const FAILURE = /\(deployment [^)]+\) deployment failed: (.+?)\.?$/;
const ROLLBACK = /rolling back to deployment (ecs-svc\/\d+)/;

const timeOf = ({ createdAt }: Pick<Deployment, "createdAt">): number => createdAt?.getTime() ?? 0;

/** Why ECS took the service back to its primary deployment. The failed one soon leaves the list, but events stay. */
export function rollbackReason({ deployments: [primary, ...others] = [], events = [] }: Service): string | undefined {
  if (!primary) return undefined;
  const messages = events.map(({ message = "" }) => message);
  const failed = others.find((each) => each.rolloutState === "FAILED" && timeOf(each) > timeOf(primary));
  if (!failed && !messages.some((message) => ROLLBACK.exec(message)?.[1] === primary.id)) return undefined;
  const announced = messages.map((message) => FAILURE.exec(message)?.[1]).find((reason) => reason !== undefined);
  return announced ?? failed?.rolloutStateReason ?? "no reason given";
}

/** What is wrong with the newest deployment, whether it was rolled back, has stopped, or goes on trying. */
export function failureReason(service: Service): string | undefined {
  const { rolloutState, rolloutStateReason, failedTasks = 0 } = service.deployments?.[0] ?? {};
  if (rolloutState === "FAILED") return `The deployment failed: ${rolloutStateReason ?? "no reason given"}`;
  const rollback = rollbackReason(service);
  if (rollback !== undefined) return `ECS rolled the deployment back: ${rollback}`;
  return rolloutState === "IN_PROGRESS" && failedTasks > 0 ? "The deployment's tasks fail to start" : undefined;
}

const lastingFailure = (service: Service): string | undefined =>
  service.deployments?.[0]?.rolloutState === "COMPLETED" ? undefined : failureReason(service);

export function noTaskStarts({ resource }: ResourceContext<Types>): string | undefined {
  const failure = resource.runningCount === 0 && resource.desiredCount !== 0 ? lastingFailure(resource) : undefined;
  return failure && `No task is running. ${failure}`;
}

/** A finished rollback shows as a difference from the spec, unless the deployment was only forced. */
export function warnOfFailure({ resource, spec }: Sides<Types>): string[] {
  const failure = spec.forceNewDeployment ? failureReason(resource) : lastingFailure(resource);
  return failure === undefined ? [] : [failure];
}

/** Tasks count as running before they pass their health checks, so the deployment must have completed too. */
export function steadyWhenAsked({ resource, spec }: ResourceContext<Types>, standard: State): State {
  const { deployments = [], runningCount, desiredCount } = resource;
  const completed = (deployments[0]?.rolloutState ?? "COMPLETED") === "COMPLETED";
  const steady = completed && deployments.length <= 1 && runningCount === desiredCount;
  return standard === "ready" && spec.waitForSteadyState && !steady ? "converging" : standard;
}
