import type { TerraformFacts } from "@hawser/testkit";

const queries = [{ id: "steady", expression: "TIME_SERIES(1)", period: 60, returnData: true }];
const promql = { evaluationCriteria: { promqlCriteria: { query: "up" } }, evaluationInterval: 60 };
const noMetric = { namespace: null, metricName: null, dimensions: null, period: null, extendedStatistic: null };

export default {
  variants: [
    {
      name: "each form in turn",
      example: "cloudwatch/MetricAlarm",
      edits: [
        { statistic: null, extendedStatistic: "p99" },
        { ...noMetric, metricQuery: queries },
        { threshold: null, thresholdMetricId: "steady" },
        { metricQuery: null, thresholdMetricId: null, comparisonOperator: null, evaluationPeriods: null, ...promql },
        { actionsEnabled: false, evaluationInterval: 120 },
      ],
    },
  ],
  nameArguments: { CompositeAlarm: "alarm_name", Dashboard: "dashboard_name", MetricAlarm: "alarm_name" },
  unordered: /^(Metrics|Dimensions|\w+Actions|\w+Filters)$/,
} satisfies TerraformFacts;
