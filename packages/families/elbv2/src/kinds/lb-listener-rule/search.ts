import { undefinedOn } from "@hawser/aws";
import { type Context, TOKEN_TAG } from "@hawser/binding";
import type { LBListenerRuleTypes } from "../../../generated/lb-listener-rule.types.ts";

const ARNS_PER_CALL = 20;

/**
 * The rule with this priority, or after a lost create the one with its token, since the spec may give no priority. A
 * listener may have hundreds, so their tags are read many at a time.
 */
export async function candidateRules(
  { call, list, place }: Context<LBListenerRuleTypes>,
  priority: string,
  token?: string,
): Promise<string[]> {
  const rules = await undefinedOn(
    "ListenerNotFoundException",
    list("DescribeRules", "Rules", { ListenerArn: place.listenerArn }),
  );
  const arns = (rules ?? [])
    .filter(({ IsDefault, Priority }) => !IsDefault && (token !== undefined || Priority === priority))
    .flatMap(({ RuleArn }) => RuleArn ?? []);
  if (token === undefined) return arns;
  const found: string[] = [];
  for (let at = 0; at < arns.length; at += ARNS_PER_CALL) {
    // A rule that has just gone fails the call, and with it this search, which is made again.
    const { TagDescriptions = [] } = await call("DescribeTags", { ResourceArns: arns.slice(at, at + ARNS_PER_CALL) });
    for (const { ResourceArn = "", Tags } of TagDescriptions) {
      if (Tags?.some(({ Key, Value }) => Key === TOKEN_TAG && Value === token)) found.push(ResourceArn);
    }
  }
  return found;
}
