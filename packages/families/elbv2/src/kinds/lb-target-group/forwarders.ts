/** AWS deletes no target group that an action names, and does not say whose action it is. */
import type { Action } from "@aws-sdk/client-elastic-load-balancing-v2";
import { undefinedOn } from "@hawser/aws";
import type { ResourceContext } from "@hawser/binding";
import type { Fields, Relative } from "@hawser/runtime";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";
import { awaitUsers } from "../../waits.ts";

export async function awaitForwarders({ list, resource }: ResourceContext<LBTargetGroupTypes>): Promise<Fields> {
  const forwardsHere = (action: Action): boolean =>
    [action, ...(action.ForwardConfig?.TargetGroups ?? [])].some(
      ({ TargetGroupArn }) => TargetGroupArn === resource.TargetGroupArn,
    );
  const users: Relative[] = [];
  for (const LoadBalancerArn of resource.LoadBalancerArns ?? []) {
    // Either may be deleted while we look.
    const listeners = await undefinedOn(
      "LoadBalancerNotFoundException",
      list("DescribeListeners", "Listeners", { LoadBalancerArn }),
    );
    for (const { ListenerArn = "", DefaultActions } of listeners ?? []) {
      if (DefaultActions?.some(forwardsHere)) users.push({ kind: "LBListener", name: ListenerArn });
      const rules = await undefinedOn("ListenerNotFoundException", list("DescribeRules", "Rules", { ListenerArn }));
      for (const { RuleArn = "", IsDefault, Actions } of rules ?? []) {
        if (!IsDefault && Actions?.some(forwardsHere)) users.push({ kind: "LBListenerRule", name: RuleArn });
      }
    }
  }
  awaitUsers(users, "stop forwarding to the target group");
  return {};
}
