import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { storedActions } from "./actions.ts";
import { checkOneFilter, type ElbMends, invalid, type Listener, newId, pageOf, type Rule } from "./state.ts";
import type { State } from "./state.ts";
import { tagged } from "./tags.ts";

const CONFIG_OF_FIELD: Record<string, keyof sdk.RuleCondition | undefined> = {
  "host-header": "HostHeaderConfig",
  "http-header": "HttpHeaderConfig",
  "http-request-method": "HttpRequestMethodConfig",
  "path-pattern": "PathPatternConfig",
  "query-string": "QueryStringConfig",
  "source-ip": "SourceIpConfig",
};

/** A host or a path comes back in the older form too. */
function storedConditions(conditions: sdk.RuleCondition[] = []): sdk.RuleCondition[] {
  if (conditions.length === 0) throw invalid("A rule needs a condition.");
  return conditions.map(({ Field = "", Values, ...given }) => {
    const config = CONFIG_OF_FIELD[Field];
    const configs = Values && config ? { [config]: { Values }, ...given } : given;
    if (Object.keys(configs).join() !== config) throw invalid(`The field '${Field}' needs its own config alone.`);
    return { Field, ...configs, Values: (configs.HostHeaderConfig ?? configs.PathPatternConfig)?.Values };
  });
}

function checkPriority(state: State, listenerArn: string, priority = 0, own?: Rule): void {
  if (priority < 1 || priority > 50_000) throw invalid("A priority is from 1 to 50000.");
  if (state.rulesOf(listenerArn).some((rule) => rule !== own && rule.shown.Priority === String(priority)))
    throw new AwsError("PriorityInUseException", `The priority ${priority} is in use.`);
}

const defaultRuleOf = ({ shown, defaultRuleArn }: Listener): sdk.Rule => ({
  RuleArn: defaultRuleArn,
  Priority: "default",
  IsDefault: true,
  Conditions: [],
  Actions: shown.DefaultActions,
});

const listenerWithDefault = (state: State, arn: string | undefined): Listener | undefined =>
  state.listeners.all.find(({ defaultRuleArn }) => defaultRuleArn === arn);

function changeable(state: State, arn: string | undefined): Rule {
  if (listenerWithDefault(state, arn)) throw new AwsError("OperationNotPermittedException", "It is a default rule.");
  return state.rules.need(arn);
}

export const ruleMends: ElbMends = {
  CreateRule({ ListenerArn = "", Priority, Actions, Conditions, Transforms = [], Tags }, { state }) {
    const listener = state.listeners.need(ListenerArn).shown;
    checkPriority(state, ListenerArn, Priority);
    const RuleArn = `${ListenerArn.replace(":listener/", ":listener-rule/")}/${newId()}`;
    const shown = {
      RuleArn,
      Priority: String(Priority),
      IsDefault: false,
      Actions: storedActions(state, listener, Actions),
      Conditions: storedConditions(Conditions),
      Transforms,
    };
    state.rules.set(RuleArn, { shown, listenerArn: ListenerArn, tags: tagged(Tags) });
    return { Rules: [shown] };
  },
  DescribeRules({ RuleArns, ListenerArn, ...paging }, { state }) {
    checkOneFilter(RuleArns, ListenerArn);
    if (!RuleArns && !ListenerArn) throw invalid("Give rules or a listener.");
    const chosen = RuleArns?.map((arn) => {
      const listener = listenerWithDefault(state, arn);
      return listener ? defaultRuleOf(listener) : state.rules.need(arn).shown;
    }) ?? [...state.rulesOf(ListenerArn).map(({ shown }) => shown), defaultRuleOf(state.listeners.need(ListenerArn))];
    const { items, next } = pageOf(chosen, ({ Priority }) => Priority?.padStart(5, "0"), paging);
    return { Rules: items, NextMarker: next };
  },
  ModifyRule({ RuleArn, Actions, Conditions, Transforms, ResetTransforms }, { state }) {
    const { shown, listenerArn } = changeable(state, RuleArn);
    if (Transforms && ResetTransforms) throw invalid("Give transforms, or reset them.");
    Object.assign(shown, {
      ...(Actions && {
        Actions: storedActions(state, state.listeners.need(listenerArn).shown, Actions, shown.Actions),
      }),
      ...(Conditions && { Conditions: storedConditions(Conditions) }),
      ...(Transforms?.length && { Transforms }),
      ...(ResetTransforms && { Transforms: [] }),
    });
    return { Rules: [shown] };
  },
  SetRulePriorities({ RulePriorities = [] }, { state }) {
    const Rules = RulePriorities.map(({ RuleArn, Priority }) => {
      const rule = changeable(state, RuleArn);
      checkPriority(state, rule.listenerArn, Priority, rule);
      return Object.assign(rule.shown, { Priority: String(Priority) });
    });
    return { Rules };
  },
  DeleteRule({ RuleArn = "" }, { state }) {
    changeable(state, RuleArn);
    state.rules.delete(RuleArn);
    return {};
  },
};
