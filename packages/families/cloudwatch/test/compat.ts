import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^metricalarms\.cloudwatch\.aws\.upbound\.io v1beta1 spec rule$/,
      reason:
        "Only this old version of upstream's demands `comparisonOperator` and `evaluationPeriods` at admission, " +
        "which a PromQL alarm cannot have. Ours has the rules of the stored version.",
    },
  ],
  // The composite alarm selects a topic, and its rule names two alarms by Terraform's expressions for them.
  prerequisites({ file, settingsOf, sibling }) {
    const { region, alarmActionsSelector } = settingsOf("CompositeAlarm") ?? {};
    if (!alarmActionsSelector) return [];
    const topic = {
      apiVersion: `sns.aws${file.namespaced ? ".m" : ""}.upbound.io/v1beta1`,
      kind: "Topic",
      metadata: { name: "pager", labels: alarmActionsSelector.matchLabels },
      spec: { forProvider: { region } },
    };
    const alarms = ["alpha", "bravo"].map((name) => {
      const annotations = { "crossplane.io/external-name": `\${aws_cloudwatch_metric_alarm.${name}.alarm_name}` };
      return { ...sibling("MetricAlarm")[0], metadata: { name, annotations } };
    });
    return [topic, ...alarms];
  },
} satisfies CompatFacts;
