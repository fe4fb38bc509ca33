import { type Completion, type Discovery, discoveryRule as rule, isEmpty } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

/** What AWS has of these settings, which no manifest can hold. */
const omitting = (settings: Record<string, unknown>): Pick<Completion, "omissions"> => ({
  omissions: Object.entries(settings)
    .filter(([, value]) => !isEmpty(value))
    .map(([what, value]) => ({ what, value, why: "the API has no field for it; an edit keeps it" })),
});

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
