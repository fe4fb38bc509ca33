import { anyCase, defineKind, type FieldDefinitions } from "@hawser/binding";
import type { MetricAlarmTypes } from "../../../generated/metric-alarm.types.ts";
import { alarmName, alarmsByName, awaitParents, checkNameIsFree, completeUpdate, stillInUse } from "../../alarms.ts";
import family from "../../family.ts";
import { fitToForm, forms, RENAMED } from "./forms.ts";

const fields: FieldDefinitions<MetricAlarmTypes> = {
  actionsEnabled: { default: true },
  arn: { sdk: "AlarmArn" },
  datapointsToAlarm: { zero: "unset" },
  evaluateLowSampleCountPercentiles: { sdk: RENAMED.evaluateLowSampleCountPercentiles, same: anyCase },
  evaluationInterval: { zero: "unset" },
  evaluationPeriods: { zero: "unset" },
  metricQuery: { sdk: RENAMED.metricQuery },
  "metricQuery.metric": { sdk: "MetricStat" },
  "metricQuery.metric.dimensions": { sdk: "Metric.Dimensions" },
  "metricQuery.metric.metricName": { sdk: "Metric.MetricName" },
  "metricQuery.metric.namespace": { sdk: "Metric.Namespace" },
  "metricQuery.period": { zero: "unset" },
  // AWS's own default is true.
  "metricQuery.returnData": { default: false },
  period: { zero: "unset" },
  treatMissingData: {
    default: "missing",
    read: ({ resource }) => resource.TreatMissingData ?? "missing",
    same: anyCase,
  },
};

// Half of an edit, such as a new metric under the old threshold, would make an alarm that nobody asked for.
for (const field of forms.fields as MetricAlarmTypes["path"][]) {
  fields[field] = { ...fields[field], together: "condition", lateInit: forms.allows(field) };
}

export default defineKind<MetricAlarmTypes>(family, "MetricAlarm", {
  externalName: alarmName,
  sharesWith: ["CompositeAlarm"],
  create: "PutMetricAlarm",
  read: "DescribeAlarms",
  readWith: { AlarmTypes: ["MetricAlarm"], MaxRecords: 100 },
  pickFrom: "MetricAlarms",
  bulk: alarmsByName,
  update: "PutMetricAlarm",
  delete: "DeleteAlarms",
  waitsOn: [stillInUse],
  fields,
  hooks: {
    async create(context, standard) {
      fitToForm(context.request, context.spec);
      await checkNameIsFree(context, context.request);
      return standard();
    },
    beforeUpdate(context) {
      const { request, resource, want } = context;
      // The API has no field for these, and an edit must not clear them.
      const { EvaluationWindow, WarmUpConfiguration } = resource;
      Object.assign(request, { EvaluationWindow, WarmUpConfiguration });
      completeUpdate(context);
      fitToForm(request, want);
    },
    beforeDelete: awaitParents,
  },
});
