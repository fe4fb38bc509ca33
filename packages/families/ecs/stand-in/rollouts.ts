// A service's deployments: how they complete, fail and are rolled back. Time is caught up with when somebody looks.
import { randomInt, randomUUID } from "node:crypto";
import type { Deployment, Service } from "@aws-sdk/client-ecs";
import { pick, type Wait } from "@hawser/stand-in";
import type { EcsState, ServiceRecord } from "./state.ts";
import { tasksFail } from "./task-faults.ts";

/** Changing one of these starts a deployment, and a rollback puts them back. */
export const deployedMembers = [
  "taskDefinition",
  "capacityProviderStrategy",
  "launchType",
  "platformVersion",
  "networkConfiguration",
  "loadBalancers",
] as const;

export interface Rollout {
  /** Its id, times and state, and the members that AWS reports only on a deployment. */
  deployment: Deployment;
  members: Pick<Service, (typeof deployedMembers)[number]>;
  /** Until it completes if its tasks start, and until a circuit breaker trips if they do not. */
  starting: Wait;
  failing: Wait;
  /** The deployment that it is taking the service back from. */
  undoes?: Rollout;
}

const keptEvents = 100;

export function newRollout({ scope }: EcsState, service: Service, own: Deployment): Rollout {
  const id = `ecs-svc/${randomInt(2 ** 47)}`;
  const now = new Date();
  return {
    deployment: {
      ...own,
      id,
      createdAt: now,
      updatedAt: now,
      failedTasks: 0,
      rolloutState: "IN_PROGRESS",
      rolloutStateReason: `Deployment ${id} is in progress.`,
    },
    members: Object.fromEntries(deployedMembers.map((name) => [name, service[name]])),
    starting: scope.account.clock.start("serviceDeploying"),
    failing: scope.account.clock.start("tasksFailing"),
  };
}

/** Newest first. Clients tell events apart by their words, so the telling ones are AWS's. */
function announce(record: ServiceRecord, what: string): void {
  const event = { id: randomUUID(), createdAt: new Date(), message: `(service ${record.name}) ${what}` };
  record.events = [event, ...record.events].slice(0, keptEvents);
}

function change(rollout: Rollout, changes: Deployment): void {
  rollout.deployment = { ...rollout.deployment, ...changes, updatedAt: new Date() };
}

function complete(record: ServiceRecord): void {
  const { primary } = record;
  const { id = "" } = primary.deployment;
  change(primary, { rolloutState: "COMPLETED", rolloutStateReason: `Deployment ${id} completed.`, failedTasks: 0 });
  primary.undoes = undefined;
  record.lastGood = primary;
  announce(record, `(deployment ${id}) deployment completed.`);
  announce(record, "has reached a steady state.");
}

function tripBreaker({ scope }: EcsState, record: ServiceRecord, rollback: boolean): void {
  const { primary: failed, lastGood } = record;
  change(failed, { rolloutState: "FAILED", rolloutStateReason: "The circuit breaker tripped: tasks failed to start." });
  announce(record, `(deployment ${failed.deployment.id ?? ""}) deployment failed: tasks failed to start.`);
  if (!rollback || lastGood === undefined) return;
  const { id = "" } = lastGood.deployment;
  change(lastGood, {
    rolloutState: "IN_PROGRESS",
    rolloutStateReason: `The circuit breaker is rolling back to ${id}.`,
  });
  lastGood.starting = scope.account.clock.start("serviceRollingBack", failed.failing);
  lastGood.undoes = failed;
  record.primary = lastGood;
  record.service = { ...record.service, ...lastGood.members };
  announce(record, `rolling back to deployment ${id}.`);
}

export function advance(ecs: EcsState, record: ServiceRecord): void {
  const { primary, service } = record;
  const rolling = service.deploymentController?.type === "ECS" && record.draining === undefined;
  if (!rolling || primary.deployment.rolloutState !== "IN_PROGRESS") return;
  const { desiredCount = 0, deploymentConfiguration } = service;
  // A rollback returns to tasks that never stopped running.
  if (primary === record.lastGood || desiredCount === 0 || !tasksFail(ecs, service.taskDefinition)) {
    if (primary.starting.isOver()) complete(record);
    return;
  }
  const enough = primary.failing.isOver();
  primary.deployment.failedTasks = enough ? Math.max(3, Math.ceil(desiredCount / 2)) : 1;
  const breaker = deploymentConfiguration?.deploymentCircuitBreaker;
  if (!enough || !breaker?.enable) return;
  tripBreaker(ecs, record, breaker.rollback === true);
  advance(ecs, record);
}

/** Only the last deployment that completed has running tasks. */
export function viewDeployments({ primary, lastGood, service: { desiredCount } }: ServiceRecord): Deployment[] {
  const listed = [...new Set([primary, primary.undoes, lastGood])].filter((rollout) => rollout !== undefined);
  return listed.map((rollout) => ({
    ...rollout.deployment,
    ...pick(rollout.members, deployedMembers),
    platformVersion: rollout.members.platformVersion?.replace("LATEST", "1.4.0"),
    status: rollout === primary ? "PRIMARY" : "ACTIVE",
    desiredCount: rollout === primary.undoes ? 0 : desiredCount,
    runningCount: rollout === lastGood ? desiredCount : 0,
    pendingCount: 0,
  }));
}
