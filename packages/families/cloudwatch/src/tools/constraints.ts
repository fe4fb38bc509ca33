import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const name: TextRule = { length: [1, 255] };
const plainName: TextRule = { ...name, form: { pattern: /^[\w-]*$/, words: "letters, digits, _ and -" } };
const alarmDescription: TextRule = { length: [0, 1024] };

export const constraints: Constraints = {
  CompositeAlarm: of<Types.CompositeAlarmTypes>({
    name,
    fields: { alarmDescription, alarmRule: { length: [1, 10_240] } },
  }),
  Dashboard: { name: plainName },
  MetricAlarm: of<Types.MetricAlarmTypes>({
    name,
    fields: {
      alarmDescription,
      evaluateLowSampleCountPercentiles: { oneOf: ["evaluate", "ignore"] },
      metricName: name,
      "metricQuery.id": name,
      namespace: name,
      treatMissingData: { oneOf: ["breaching", "notBreaching", "ignore", "missing"] },
    },
  }),
  MetricStream: of<Types.MetricStreamTypes>({ fields: { name: plainName } }),
};
