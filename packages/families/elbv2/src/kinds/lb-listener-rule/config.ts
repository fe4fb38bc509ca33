import { byListing, defineKind, fromResource, identifierFromProvider, via } from "@hawser/binding";
import { asList } from "@hawser/runtime";
import type { LBListenerRuleTypes } from "../../../generated/lb-listener-rule.types.ts";
import { actionFields, keepClientSecrets } from "../../actions.ts";
import { ruleArn } from "../../arns.ts";
import family from "../../family.ts";
import { newListener, newTargetGroup } from "../../waits.ts";
import { conditionFields, nameConditions, withConditionBlocks } from "./conditions.ts";
import { createAtFreePriority, PRIORITY_IN_USE, priorityOf } from "./priority.ts";
import { candidateRules } from "./search.ts";

export default defineKind<LBListenerRuleTypes>(family, "LBListenerRule", {
  externalName: identifierFromProvider("RuleArn", {
    within: "listenerArn",
    spelt: ruleArn,
    sentAs: ["RuleArns"],
    uniqueBy: "priority",
  }),
  token: "tag",
  create: "CreateRule",
  read: "DescribeRules",
  bulk: byListing({ PageSize: 400 }),
  update: "ModifyRule",
  delete: "DeleteRule",
  notFound: ["ListenerNotFoundException", "RuleNotFoundException"],
  waitsOn: [newListener, newTargetGroup, { code: PRIORITY_IN_USE, for: "another rule to give up the priority" }],
  fields: {
    // Half of an edit would send requests where neither the old rule nor the new one does.
    ...actionFields("action", "Actions", "meaning"),
    ...conditionFields,
    condition: { sdk: "Conditions", together: "meaning" },
    transform: { sdk: "Transforms", zero: "notOnCreate", together: "meaning" },
    "transform.hostHeaderRewriteConfig.rewrite": { sdk: "Rewrites" },
    "transform.hostHeaderRewriteConfig.rewrite.replace": { zero: "value" },
    "transform.urlRewriteConfig.rewrite": { sdk: "Rewrites" },
    "transform.urlRewriteConfig.rewrite.replace": { zero: "value" },
    arn: { read: "RuleArn" },
    priority: {
      zero: "unset",
      read: ({ resource }) => priorityOf(resource),
      update: via("SetRulePriorities", "RulePriorities.0.Priority", {
        with: { RulePriorities: [{ RuleArn: fromResource("RuleArn") }] },
      }),
    },
  },
  hooks: {
    candidates: candidateRules,
    // AWS takes the rule or its listener, and not both.
    async read(_context, arn, standard) {
      const rule = await standard({ RuleArns: [arn] });
      return rule && withConditionBlocks(rule);
    },
    create(context, standard) {
      nameConditions(context.request);
      return context.request.Priority === undefined ? createAtFreePriority(context, standard) : standard();
    },
    beforeUpdate({ request }) {
      nameConditions(request);
      keepClientSecrets(request.Actions);
      if (request.Transforms === undefined || asList(request.Transforms).length > 0) return;
      delete request.Transforms;
      request.ResetTransforms = true;
    },
    // It goes only with its listener.
    beforeDelete: ({ resource }) => (resource.IsDefault ? "keep" : {}),
  },
});
