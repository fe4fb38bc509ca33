import { type Dependency, type Limits, linkedRole, passRole, type Permissions } from "@hawser/binding";

function dependencies(limits: Limits): Dependency[] {
  return [
    ["PutMetricStream", passRole("MetricStreamPassRole", ["streams.metrics.cloudwatch"], limits)],
    // For the first alarm that acts on an EC2 instance, and the first that acts through Systems Manager.
    ["PutMetricAlarm", linkedRole("AlarmEc2ActionsRole", "events")],
    ["Put(Metric|Composite)Alarm", linkedRole("AlarmSsmActionsRole", "ssm.alarms.cloudwatch")],
  ];
}

export const permissions: Permissions = { dependencies };
