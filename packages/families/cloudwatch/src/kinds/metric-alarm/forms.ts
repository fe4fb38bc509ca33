/** An alarm watches one metric, a list of queries or a PromQL query, and AWS refuses a mixture. */
import type { Fields } from "@hawser/runtime";
import { dropEmptyLists, Exclusions } from "../../puts.ts";

const ONE_METRIC = ["metricName", "namespace", "dimensions", "period", "unit", "statistic", "extendedStatistic"];
const THRESHOLD = ["threshold", "thresholdMetricId", "comparisonOperator", "evaluationPeriods", "datapointsToAlarm"];
const PROMQL = ["evaluationCriteria", "evaluationInterval"];
const LOW_SAMPLES = "evaluateLowSampleCountPercentiles";

export const RENAMED = { metricQuery: "Metrics", [LOW_SAMPLES]: "EvaluateLowSampleCountPercentile" };

const EXCLUDED = {
  metricName: ["metricQuery", "thresholdMetricId", ...PROMQL],
  metricQuery: [...ONE_METRIC, LOW_SAMPLES, ...PROMQL],
  evaluationCriteria: [...ONE_METRIC, ...THRESHOLD, LOW_SAMPLES, "metricQuery", "treatMissingData"],
  statistic: ["extendedStatistic", LOW_SAMPLES],
  extendedStatistic: ["statistic"],
  threshold: ["thresholdMetricId"],
  thresholdMetricId: ["threshold"],
};

/** Its fields are those that say when the alarm goes off. */
export const forms = new Exclusions(EXCLUDED, RENAMED);

/** Leaves out of a put what is left of the alarm's old form, and the defaults that its own form has no use for. */
export function fitToForm(request: Fields, spec: object): void {
  forms.dropFrom(request, spec);
  dropEmptyLists(request);
  if (request.EvaluationCriteria !== undefined) {
    delete request.EvaluationWindow;
    // provider-upjet-aws copies these defaults into every spec, and sends neither.
    if (request.ActionsEnabled === true) delete request.ActionsEnabled;
    if (request.TreatMissingData === "missing") delete request.TreatMissingData;
  } else if (request.ThresholdMetricId === undefined) request.Threshold ??= 0;
}
