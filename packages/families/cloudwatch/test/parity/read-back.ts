import { CloudWatch } from "@aws-sdk/client-cloudwatch";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, aws, where, add }) => {
  const cloudwatch = new CloudWatch(config);
  const tagsOf = async (ResourceARN?: string) => (await cloudwatch.listTagsForResource({ ResourceARN })).Tags;
  const { MetricAlarms = [], CompositeAlarms = [] } = await cloudwatch.describeAlarms({
    AlarmTypes: ["MetricAlarm", "CompositeAlarm"],
  });
  for (const alarm of MetricAlarms) add("MetricAlarm", { ...alarm, Tags: await tagsOf(alarm.AlarmArn) });
  for (const alarm of CompositeAlarms) add("CompositeAlarm", { ...alarm, Tags: await tagsOf(alarm.AlarmArn) });
  for (const { Name, Arn } of (await cloudwatch.listMetricStreams({})).Entries ?? [])
    add("MetricStream", { ...(await cloudwatch.getMetricStream({ Name })), Tags: await tagsOf(Arn) });
  // Dashboards are listed in every region, and so would bring in those of other cases.
  const local = aws.calls
    .filter(({ account, region }) => account === where.account && region === where.region)
    .flatMap(({ operation, input }) => (operation === "PutDashboard" ? input.DashboardName : []));
  const { DashboardEntries = [] } = await cloudwatch.listDashboards({});
  for (const { DashboardName } of DashboardEntries.filter((each) => local.includes(each.DashboardName))) {
    const dashboard = await cloudwatch.getDashboard({ DashboardName });
    // Terraform sorts the keys of a body.
    add("Dashboard", { ...dashboard, DashboardBody: JSON.parse(dashboard.DashboardBody!) });
  }
};

export default readBack;
