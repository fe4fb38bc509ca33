/** A filter policy's scope, which SNS checks the policy against, and reports only while there is a policy. */
import { exact, type Sides, type UpdateContext } from "@hawser/binding";
import type { TopicSubscriptionTypes as Types } from "../../../generated/topic-subscription.types.ts";
import { isOff } from "../../documents.ts";

export const DEFAULT_SCOPE = "MessageAttributes";

export const sameScope = exact((want: unknown, have: unknown, { spec }: Sides<Types>): boolean =>
  have === undefined ? isOff(spec.filterPolicy) : want === have,
);

export const scopeNotices = ({ spec, have }: Sides<Types>): string[] =>
  (spec.filterPolicyScope ?? DEFAULT_SCOPE) !== DEFAULT_SCOPE && isOff(spec.filterPolicy) && isOff(have.filterPolicy)
    ? ["filterPolicyScope has no effect without a filterPolicy"]
    : [];

/**
 * Only `MessageBody` allows a nested policy, so that scope goes before the policy and the other after it. The policy's
 * own write follows this hook, and is left out if the hook has made it.
 */
export async function setScope({ call, want, changed, resource }: UpdateContext<Types>): Promise<void> {
  const set = (AttributeName: string, AttributeValue: string): Promise<unknown> =>
    call("SetSubscriptionAttributes", { SubscriptionArn: resource.SubscriptionArn, AttributeName, AttributeValue });
  const scope = want.filterPolicyScope ?? DEFAULT_SCOPE;
  if (scope === DEFAULT_SCOPE && changed.has("filterPolicy")) await set("FilterPolicy", want.filterPolicy ?? "{}");
  await set("FilterPolicyScope", scope);
}
