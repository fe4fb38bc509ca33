// What happens to services without a call.
import type { Scope } from "../account.ts";
import { advance } from "./rollouts.ts";
import { EcsState } from "./state.ts";

/** Call before the task faults change, or the change would reach deployments that ended unobserved. */
export function catchUp(scopes: Scope[]): void {
  for (const { account, region } of scopes) {
    const ecs = account.state(EcsState, region);
    for (const record of ecs.live().services) advance(ecs, record);
  }
}

export function swapTargetGroup(scopes: Scope[], service: string, targetGroupArn: string): void {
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
