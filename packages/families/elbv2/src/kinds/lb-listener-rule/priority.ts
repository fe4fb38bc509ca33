/** A rule without a priority goes after its listener's last one. */
import type { Rule } from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError, undefinedOn } from "@hawser/aws";
import type { Context } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { LBListenerRuleTypes } from "../../../generated/lb-listener-rule.types.ts";

export const PRIORITY_IN_USE = "PriorityInUseException";

/** Terraform's number for the rule that AWS calls `default`. */
const DEFAULT_PRIORITY = 99_999;

/** After these the object waits like any other that is refused, and starts again. */
const MAX_TRIES = 5;

export const priorityOf = ({ Priority }: Rule): number =>
  Priority === "default" ? DEFAULT_PRIORITY : Number(Priority);

/** Others choose at the same time. AWS refuses all but one, and a refused create has made nothing. */
export async function createAtFreePriority(
  { list, place, request }: Context<LBListenerRuleTypes> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  let priority = 0;
  for (let tries = 1; ; tries++) {
    // If the listener is missing, the create says so.
    const rules = await undefinedOn(
      "ListenerNotFoundException",
      list("DescribeRules", "Rules", { ListenerArn: place.listenerArn }),
    );
    // The listing may not show the rule that has just beaten us.
    priority = Math.max(priority, ...(rules ?? []).filter(({ IsDefault }) => !IsDefault).map(priorityOf)) + 1;
    request.Priority = priority;
    try {
      return await standard();
    } catch (error) {
      if (tries === MAX_TRIES || !(error instanceof AwsError && error.code === PRIORITY_IN_USE)) throw error;
    }
  }
}
