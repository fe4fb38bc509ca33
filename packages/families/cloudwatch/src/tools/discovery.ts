import { type Discovery, discoveryRule as rule, omitting } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

export const discovery: Discovery = {
  kinds: {
    CompositeAlarm: rule<Types.CompositeAlarmTypes>({
      listWith: { AlarmTypes: ["CompositeAlarm"], MaxRecords: 100 },
      complete: ({ resource: { ActionConfiguration } }) => omitting({ ActionConfiguration }),
    }),
    MetricAlarm: rule<Types.MetricAlarmTypes>({
      listWith: { MaxRecords: 100 },
      // A target tracking policy makes, edits and deletes these by itself.
      only: ({ AlarmName = "" }) => !AlarmName.startsWith("TargetTracking-"),
      keepZero: ["threshold"],
      complete: ({ resource: { ActionConfiguration, EvaluationWindow, WarmUpConfiguration } }) =>
        omitting({
          ActionConfiguration,
          WarmUpConfiguration,
          EvaluationWindow: EvaluationWindow?.WallClockWindow && "wall clock",
        }),
    }),
  },
};
