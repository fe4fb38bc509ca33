/** moto takes any mixture of an alarm's members. These are the rules of the API reference. */
import type * as sdk from "@aws-sdk/client-cloudwatch";
import { invalid } from "./state.ts";

type Member = keyof sdk.PutMetricAlarmInput;

const ONE_METRIC = "MetricName Namespace Dimensions Period Unit Statistic ExtendedStatistic";
const REFUSED_BESIDE: Partial<Record<Member, string>> = {
  MetricName: "EvaluationInterval",
  Metrics: `${ONE_METRIC} EvaluationInterval`,
  EvaluationCriteria: `${ONE_METRIC} Metrics Threshold ThresholdMetricId ComparisonOperator EvaluationPeriods DatapointsToAlarm EvaluationWindow`,
  Statistic: "ExtendedStatistic EvaluateLowSampleCountPercentile",
  ThresholdMetricId: "Threshold",
};

export function checkMetricAlarm(input: sdk.PutMetricAlarmInput): void {
  const has = (member: string): boolean => input[member as Member] !== undefined;
  const needs = (...choices: Member[]): void => {
    if (!choices.some(has))
      throw invalid(`The alarm needs ${choices.length > 1 ? "either " : ""}${choices.join(" or ")}.`);
  };
  for (const [member, others] of Object.entries(REFUSED_BESIDE)) {
    const other = has(member) ? others.split(" ").find(has) : undefined;
    if (other !== undefined) throw invalid(`${other} cannot be used with ${member}.`);
  }
  needs("MetricName", "Metrics", "EvaluationCriteria");
  if (has("MetricName")) needs("Statistic", "ExtendedStatistic");
  if (has("EvaluationCriteria")) needs("EvaluationInterval");
  else needs("Threshold", "ThresholdMetricId");
}
