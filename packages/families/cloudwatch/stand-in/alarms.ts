/** moto has no composite alarms, so nothing there refers to an alarm. */
import type * as sdk from "@aws-sdk/client-cloudwatch";
import { given, notImplemented, page, pick } from "@hawser/stand-in";
import { checkMetricAlarm } from "./alarm-checks.ts";
import { arnOf, type CloudWatchContext, type CloudWatchInventory, type CloudWatchMends, invalid } from "./state.ts";
import { tagIfNew } from "./tags.ts";

const PAGES = { least: 1, most: 100, usual: 50, errorCode: "ValidationException" };
/** moto drops these, or of `Metrics` a part, and refuses an extended statistic that is no percentile. */
const NOT_IN_MOTO = [
  ...(["Metrics", "ExtendedStatistic", "EvaluationCriteria", "EvaluationInterval"] as const),
  ...(["EvaluationWindow", "WarmUpConfiguration", "ActionConfiguration"] as const),
];

const alarmArn = (context: CloudWatchContext, name = ""): string => arnOf(context, `alarm:${name}`);
const nameIn = (nameOrArn: string): string => nameOrArn.replace(/^arn:.*?:alarm:/, "");

function childrenOf({ AlarmRule = "" }: Pick<sdk.CompositeAlarm, "AlarmRule">): string[] {
  const states = AlarmRule.matchAll(/\b(?:ALARM|OK|INSUFFICIENT_DATA)\s*\(\s*(?:"([^"]*)"|([^\s)]+))/g);
  return [...states].map(([, quoted, bare]) => nameIn(quoted ?? bare ?? ""));
}

const parentsOf = ({ state }: CloudWatchContext, name: string): sdk.CompositeAlarm[] =>
  [...state.compositeAlarms.values()].filter((alarm) => childrenOf(alarm).includes(name));

const listing = (type: "metricAlarms" | "compositeAlarms"): CloudWatchInventory[string] => ({
  operations: /Alarm|[tT]ag/,
  list: (context) =>
    [...context.state[type].keys()].map((id) => ({ id, tags: { ...context.state.tags.get(alarmArn(context, id)) } })),
});

export const alarmInventory: CloudWatchInventory = {
  MetricAlarm: listing("metricAlarms"),
  CompositeAlarm: listing("compositeAlarms"),
};

export const alarmMends: CloudWatchMends = {
  async PutMetricAlarm({ Tags, ...input }, context) {
    const { moto, state } = context;
    checkMetricAlarm(input);
    if (state.compositeAlarms.has(input.AlarmName)) throw notImplemented("a put over an alarm of another type");
    await moto.putMetricAlarm({ ...input, ExtendedStatistic: undefined });
    const Metrics = input.Metrics?.map((query) => ({ ...query, ReturnData: query.ReturnData ?? true }));
    state.metricAlarms.set(input.AlarmName, { ...pick(input, NOT_IN_MOTO), Metrics });
    tagIfNew(context, alarmArn(context, input.AlarmName), Tags);
    return {};
  },
  PutCompositeAlarm({ Tags, ...input }, context) {
    const { state } = context;
    const { AlarmName, AlarmRule = "", ActionsSuppressor } = input;
    const isMissing = (name: string): boolean => !state.tags.has(alarmArn(context, nameIn(name)));
    const missing = childrenOf(input).filter(isMissing);
    if (state.metricAlarms.has(AlarmName)) throw notImplemented("a put over an alarm of another type");
    if (AlarmRule === "" || AlarmRule !== AlarmRule.trim())
      throw invalid("AlarmRule is empty, or has blanks around it.");
    if (missing.length > 0) throw invalid(`The alarms [${missing.join(", ")}] in the alarm rule do not exist`);
    if (ActionsSuppressor !== undefined && isMissing(ActionsSuppressor))
      throw invalid(`The actions suppressor alarm [${ActionsSuppressor}] does not exist`);
    const AlarmArn = alarmArn(context, AlarmName);
    const usual = { ActionsEnabled: true, AlarmActions: [], OKActions: [], InsufficientDataActions: [] };
    state.compositeAlarms.set(AlarmName, { ...usual, ...given(input), AlarmArn, StateValue: "OK" });
    tagIfNew(context, AlarmArn, Tags);
    return {};
  },
  // It also ignores the types, and has no pages.
  async DescribeAlarms(
    { AlarmTypes = ["MetricAlarm"], ParentsOfAlarmName, MaxRecords, NextToken, ...filters },
    context,
  ) {
    const { moto, state } = context;
    const { AlarmNames, AlarmNamePrefix = "" } = filters;
    if (ParentsOfAlarmName !== undefined) {
      const parents = parentsOf(context, ParentsOfAlarmName);
      return { MetricAlarms: [], CompositeAlarms: parents.map((alarm) => pick(alarm, ["AlarmName", "AlarmArn"])) };
    }
    if (AlarmNames && AlarmNames.length > 100) throw invalid("AlarmNames takes up to 100 names.");
    const { MetricAlarms = [] } = AlarmTypes.includes("MetricAlarm") ? await moto.describeAlarms(filters) : {};
    const metric = MetricAlarms.map((alarm) => ({ ...alarm, ...state.metricAlarms.get(alarm.AlarmName) }));
    const composite = (AlarmTypes.includes("CompositeAlarm") ? [...state.compositeAlarms.values()] : []).filter(
      ({ AlarmName = "" }) => AlarmNames?.includes(AlarmName) ?? AlarmName.startsWith(AlarmNamePrefix),
    );
    const request = { token: NextToken, size: MaxRecords };
    const { items, next } = page([...metric, ...composite], ({ AlarmName = "" }) => AlarmName, PAGES, request);
    return {
      MetricAlarms: metric.filter((alarm) => items.includes(alarm)),
      CompositeAlarms: composite.filter((alarm) => items.includes(alarm)),
      NextToken: next,
    };
  },
  async DeleteAlarms({ AlarmNames = [] }, context) {
    const { moto, state } = context;
    const used = AlarmNames.find((name) => parentsOf(context, name).length > 0);
    if (used !== undefined) throw invalid(`${used} has composite alarm(s) depending on it.`);
    await moto.deleteAlarms({ AlarmNames });
    for (const name of AlarmNames) {
      state.metricAlarms.delete(name);
      state.compositeAlarms.delete(name);
      state.tags.delete(alarmArn(context, name));
    }
    return {};
  },
};
