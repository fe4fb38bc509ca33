/** A condition has one block in the spec. AWS wants to be told which, in `Field`. */
import type { Rule } from "@aws-sdk/client-elastic-load-balancing-v2";
import type { FieldDefinitions } from "@hawser/binding";
import { asFields, asList, type Fields, Refusal } from "@hawser/runtime";
import type { LBListenerRuleTypes } from "../../../generated/lb-listener-rule.types.ts";

const FIELD_OF_BLOCK = {
  HostHeaderConfig: "host-header",
  HttpHeaderConfig: "http-header",
  HttpRequestMethodConfig: "http-request-method",
  PathPatternConfig: "path-pattern",
  QueryStringConfig: "query-string",
  SourceIpConfig: "source-ip",
};

export const conditionFields: FieldDefinitions<LBListenerRuleTypes> = {
  "condition.hostHeader": { sdk: "HostHeaderConfig" },
  "condition.hostHeader.regexValues": { zero: "unset" },
  "condition.hostHeader.values": { zero: "unset" },
  "condition.httpHeader": { sdk: "HttpHeaderConfig" },
  "condition.httpHeader.regexValues": { zero: "unset" },
  "condition.httpHeader.values": { zero: "unset" },
  "condition.httpRequestMethod": { sdk: "HttpRequestMethodConfig" },
  "condition.pathPattern": { sdk: "PathPatternConfig" },
  "condition.pathPattern.regexValues": { zero: "unset" },
  "condition.pathPattern.values": { zero: "unset" },
  "condition.queryString": { sdk: "QueryStringConfig.Values", zero: "unset" },
  "condition.queryString.value": { zero: "value" },
  "condition.sourceIp": { sdk: "SourceIpConfig" },
};

export function nameConditions(request: Fields): void {
  for (const condition of asList(request.Conditions).map(asFields)) {
    const [only, another] = Object.entries(FIELD_OF_BLOCK).filter(([block]) => block in condition);
    if (!only || another)
      throw new Refusal("each condition needs exactly one block, such as hostHeader or pathPattern");
    condition.Field = only[1];
  }
}

/** A host or a path may come in an older form, with its values beside `Field`. */
export const withConditionBlocks = ({ Conditions = [], ...rule }: Rule): Rule => ({
  ...rule,
  Conditions: Conditions.map((condition) => ({
    ...(condition.Field === "host-header" && { HostHeaderConfig: { Values: condition.Values } }),
    ...(condition.Field === "path-pattern" && { PathPatternConfig: { Values: condition.Values } }),
    ...condition,
  })),
});
