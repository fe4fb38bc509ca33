import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { CompositeAlarm } from "../generated/composite-alarm.ts";
import { MetricAlarm } from "../generated/metric-alarm.ts";
import { checkMetricAlarm } from "../stand-in/alarm-checks.ts";

const comparison = { comparisonOperator: "GreaterThanThreshold", evaluationPeriods: 1 };
const metric = { namespace: "Shop", metricName: "Errors", period: 60 };
const spec = { ...comparison, ...metric, statistic: "Sum", threshold: 5 };
const COMMON = { AlarmName: "thing", ActionsEnabled: true };
const COMPARISON = { ComparisonOperator: "GreaterThanThreshold", EvaluationPeriods: 1, TreatMissingData: "missing" };
const METRIC = { Namespace: "Shop", MetricName: "Errors", Period: 60 };
const LIVE = { ...COMMON, ...COMPARISON, ...METRIC, Statistic: "Sum", Threshold: 5 };

const queries = [{ id: "e", expression: "TIME_SERIES(1)", returnData: true }];
const QUERIES = [{ Id: "e", Expression: "TIME_SERIES(1)", ReturnData: true }];
const promql = { evaluationCriteria: { promqlCriteria: { query: "up" } }, evaluationInterval: 60 };
const PROMQL = { EvaluationCriteria: { PromQLCriteria: { Query: "up" } }, EvaluationInterval: 60 };

/** One alarm of the kind's own type, and `others` of any type. */
function alarms(bound: typeof MetricAlarm, alarm?: object) {
  const aws = { alarm, others: {} as Record<string, object[]>, parents: [] as string[] };
  const type = bound.table.kind;
  const s = new Scripted(bound, {
    DescribeAlarms({ AlarmTypes, ParentsOfAlarmName }) {
      if (ParentsOfAlarmName) return { CompositeAlarms: aws.parents.map((AlarmName) => ({ AlarmName })) };
      const all = { ...aws.others, [type]: aws.alarm ? [{ ...aws.alarm, AlarmArn: "arn:alarm" }] : [] };
      return Object.fromEntries(AlarmTypes.map((each: string) => [`${each}s`, all[each]]));
    },
    PutMetricAlarm({ Tags, ...input }) {
      try {
        checkMetricAlarm(input);
      } catch (error) {
        throw refusal("ValidationException", String(error));
      }
      aws.alarm = input;
    },
    PutCompositeAlarm: ({ Tags, ...input }) => void (aws.alarm = input),
    DeleteAlarms: () => void (aws.alarm = undefined),
  });
  let tags: object[] = [];
  s.script.ListTagsForResource = () => ({ Tags: tags });
  s.script.TagResource = ({ Tags }) => void (tags = [...tags, ...Tags]);
  return { s, aws };
}

const failing = (code: string, message?: string) => () => {
  throw refusal(code, message);
};

test.each([0, undefined])("a threshold of %s is sent as 0, on a create and with every edit", async (threshold) => {
  const { s, aws } = alarms(MetricAlarm);
  await s.apply({ ...spec, threshold });
  expect(aws.alarm).toEqual({ ...LIVE, Threshold: 0 });
  await s.edit({ period: 120 });
  expect([s.conditions, aws.alarm]).toMatchObject([READY, { Period: 120, Threshold: 0 }]);
});

test("an edit keeps what the spec does not say: actions that are turned off, and what the API has no field for", async () => {
  const AlarmActions = ["arn:aws:sns:us-east-1:111111111111:pager"];
  const more = { EvaluationWindow: { WallClockWindow: {} }, ActionConfiguration: { AlarmTagsPropagation: {} } };
  const before = { ...LIVE, ...more, AlarmActions, ActionsEnabled: false };
  const { s, aws } = alarms(MetricAlarm, before);
  await s.given(spec);
  await s.edit({ threshold: 9 });
  expect(aws.alarm).toEqual({ ...before, Threshold: 9 });
});

const withoutMetric = { namespace: null, metricName: null, period: null, statistic: null };

test.each([
  [
    "a percentile",
    { statistic: null, extendedStatistic: "p99" },
    { ...LIVE, Statistic: undefined, ExtendedStatistic: "p99" },
  ],
  ["queries", { ...withoutMetric, metricQuery: queries }, { ...COMMON, ...COMPARISON, Metrics: QUERIES, Threshold: 5 }],
  [
    "an anomaly band",
    { ...withoutMetric, metricQuery: queries, threshold: 0, thresholdMetricId: "e" },
    { ...COMMON, ...COMPARISON, Metrics: QUERIES, ThresholdMetricId: "e" },
  ],
  [
    "PromQL",
    { ...withoutMetric, comparisonOperator: null, evaluationPeriods: null, threshold: null, ...promql },
    { AlarmName: "thing", ...PROMQL },
  ],
])("an adopted alarm on one metric can be changed to %s, and comes to rest", async (_form, edit, expected) => {
  const { s, aws } = alarms(MetricAlarm, LIVE);
  await s.given(spec);
  await s.edit(edit, 2 * PAST_A_POLL);
  expect(aws.alarm).toEqual(expected);
  expect([s.conditions, s.operations]).toMatchObject([READY, ["PutMetricAlarm"]]);
});

test("a refused part of the condition holds back the rest of it, and nothing else", async () => {
  const { s, aws } = alarms(MetricAlarm);
  await s.given(spec);
  const put = s.script.PutMetricAlarm!;
  s.script.PutMetricAlarm = (input) => (input.Period === 7 ? failing("ValidationException")() : put(input));
  await s.edit({ metricName: "Latency", period: 7, alarmDescription: "Slow" });
  expect(aws.alarm).toEqual({ ...LIVE, AlarmDescription: "Slow" });
  expect(s.conditions.Synced).toContain("not applied: metricName, period");
});

test("an alarm that goes off and recovers changes nothing in the object", async () => {
  const { s, aws } = alarms(MetricAlarm);
  await s.given(spec);
  const settled = s.peek(s.key);
  for (const [index, StateValue] of ["ALARM", "OK"].entries()) {
    aws.alarm = { ...aws.alarm, StateValue, StateReason: StateValue, StateUpdatedTimestamp: new Date(index) };
    await s.wait(PAST_A_POLL);
  }
  expect([s.peek(s.key), s.writes]).toEqual([settled, []]);
});

test.each([
  [MetricAlarm, spec, "CompositeAlarm", "composite"],
  [MetricAlarm, spec, "LogAlarm", "log"],
  [CompositeAlarm, { alarmRule: "TRUE" }, "MetricAlarm", "metric"],
])("a namesake of another type is neither replaced nor deleted (%#)", async (bound, forProvider, type, word) => {
  const { s, aws } = alarms(bound);
  aws.others[type] = [{ AlarmName: "thing" }];
  await s.apply(forProvider);
  expect(s.conditions.Synced).toContain(`a ${word} alarm is already named thing`);
  await s.remove();
  expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
});

test("a namesake that appears between the read and the create is adopted, with a warning, and keeps its actions", async () => {
  const { s, aws } = alarms(MetricAlarm);
  const theirs = { ...LIVE, Threshold: 80, OKActions: ["arn:aws:sns:us-east-1:111111111111:theirs"] };
  const describe = s.script.DescribeAlarms!;
  s.script.DescribeAlarms = (input) => {
    const answer = describe(input);
    aws.alarm ??= theirs;
    return answer;
  };
  await s.apply(spec);
  expect(aws.alarm).toEqual({ ...theirs, Threshold: 5 });
  expect(s.told("OverwritingExternalResource")).toEqual([expect.stringContaining("threshold (was 80)")]);
});

test("an alarm is made where AWS knows no log alarms", async () => {
  const { s, aws } = alarms(MetricAlarm);
  const describe = s.script.DescribeAlarms!;
  s.script.DescribeAlarms = (input) =>
    input.AlarmTypes.includes("LogAlarm") ? failing("ValidationException")() : describe(input);
  await s.apply(spec);
  expect(aws.alarm).toEqual(LIVE);
});

test("a delete waits for the composite alarms that name the alarm, and says which", async () => {
  const { s, aws } = alarms(MetricAlarm);
  await s.given(spec);
  aws.parents = ["outage", "brownout"];
  await s.remove();
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("brownout, outage") });
  expect(s.writes).toEqual([]);
  aws.parents = [];
  await s.wait(PAST_A_POLL);
  expect([aws.alarm, s.peek(s.key)]).toEqual([undefined, undefined]);
});

test("without the right to see composite alarms, AWS's own refusal of a delete is the wait", async () => {
  const { s, aws } = alarms(MetricAlarm);
  await s.given(spec);
  const { DescribeAlarms, DeleteAlarms } = s.script;
  s.script.DescribeAlarms = (input) => (input.ParentsOfAlarmName ? failing("AccessDenied")() : DescribeAlarms!(input));
  const inUse = "Cannot delete thing as there are composite alarm(s) depending on it.";
  s.script.DeleteAlarms = failing("ValidationException", inUse);
  await s.remove();
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("that use it") });
  s.script.DeleteAlarms = DeleteAlarms!;
  await s.wait(PAST_A_POLL);
  expect([aws.alarm, s.peek(s.key)]).toEqual([undefined, undefined]);
});

test.each([
  "Could not save the composite alarm as alarms [a] in the alarm rule do not exist",
  "Could not save the composite alarm as the actions suppressor alarm [a] does not exist",
])("a composite alarm waits on “%s”, and its rule goes without its last newline", async (message) => {
  const { s, aws } = alarms(CompositeAlarm);
  const put = s.script.PutCompositeAlarm!;
  s.script.PutCompositeAlarm = failing("ValidationException", message);
  await s.apply({ alarmRule: "ALARM(a) OR\nALARM(b)\n" }, {}, 30_000);
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("alarms that it names") });
  s.script.PutCompositeAlarm = put;
  await s.wait();
  expect([s.conditions, aws.alarm]).toMatchObject([READY, { AlarmRule: "ALARM(a) OR\nALARM(b)" }]);
  expect(s.status).not.toHaveProperty("actionsSuppressor");
});
