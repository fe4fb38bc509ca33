// What happens to services without a call.
import type { Controls, Scope, Where } from "@hawser/stand-in";
import { advance } from "./rollouts.ts";
import { EcsState } from "./state.ts";
import type { TaskFault, TaskMatch } from "./task-faults.ts";

export interface Hooks {
  /** Keeps matching tasks from starting, until it is removed. Tasks that already run go on running. */
  failTasks(match: TaskMatch, where?: Where): { remove(): void };
  /** Moves the CODE_DEPLOY Service with this name or ARN to another target group, as CodeDeploy does. */
  swapTargetGroup(service: string, targetGroupArn: string, where?: Where): void;
}

export default function hooks({ scopes, setOptions, onForget }: Controls): Hooks {
  // One set for all accounts, since a fault may name none.
  const taskFaults = new Set<TaskFault>();
  setOptions({ taskFaults });
  onForget((account) => {
    for (const fault of taskFaults) if (fault.account === account) taskFaults.delete(fault);
  });
  return {
    failTasks: (match, where) => {
      const fault = { ...match, ...where };
      catchUp(scopes(where));
      taskFaults.add(fault);
      return {
        remove: () => {
          catchUp(scopes(where));
          taskFaults.delete(fault);
        },
      };
    },
    swapTargetGroup: (service, targetGroupArn, where) => swapTargetGroup(scopes(where), service, targetGroupArn),
  };
}

/** Call before the task faults change, or the change would reach deployments that ended unobserved. */
function catchUp(scopes: Scope[]): void {
  for (const { account, region } of scopes) {
    const ecs = account.state(EcsState, region);
    for (const record of ecs.live().services) advance(ecs, record);
  }
}

function swapTargetGroup(scopes: Scope[], service: string, targetGroupArn: string): void {
  const [record, ...others] = scopes
    .flatMap(({ account, region }) => account.state(EcsState, region).live().services)
    .filter(({ name, arn }) => service === name || service === arn);
  if (record === undefined || others.length > 0) throw new Error(`"${service}" does not name exactly one service.`);
  const { deploymentController, loadBalancers = [] } = record.service;
  if (deploymentController?.type !== "CODE_DEPLOY" || loadBalancers.length === 0) {
    throw new Error(`"${service}" is not a CODE_DEPLOY service with a load balancer.`);
  }
  record.service = { ...record.service, loadBalancers: loadBalancers.map((each) => ({ ...each, targetGroupArn })) };
}
