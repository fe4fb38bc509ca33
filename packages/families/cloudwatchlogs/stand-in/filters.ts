/**
 * moto adds a metric filter at each Put and keeps it after its group. It wants a subscription's target to be in moto.
 * Of both it drops the newer members, so they are kept here.
 */
import { AwsError } from "@hawser/stand-in";
import { groupOf, invalid, type LogsInventory, type LogsMends, missing } from "./state.ts";

const SUBSCRIPTIONS_PER_GROUP = 2;

const startingWith = <Filter>(filters: Map<string | undefined, Filter>, prefix = ""): Filter[] =>
  [...filters].filter(([name]) => name?.startsWith(prefix)).map(([, filter]) => filter);

export const filterInventory: LogsInventory = {
  MetricFilter: {
    of: "Group",
    operations: /MetricFilter/,
    list: (context, group) => [...groupOf(context, group.id).metricFilters.keys()].map((id) => ({ id })),
  },
  SubscriptionFilter: {
    of: "Group",
    operations: /SubscriptionFilter/,
    list: (context, group) =>
      [...groupOf(context, group.id).subscriptionFilters.keys()].map((name = "") => ({
        id: `${group.id}|${name}`,
        name,
      })),
  },
};

export const filterMends: LogsMends = {
  PutMetricFilter(input, context) {
    const { metricFilters } = groupOf(context, input.logGroupName);
    metricFilters.set(input.filterName, { applyOnTransformedLogs: false, ...input, creationTime: Date.now() });
    return {};
  },
  DescribeMetricFilters({ logGroupName, filterNamePrefix }, context) {
    const groups = logGroupName === undefined ? [...context.state.groups.values()] : [groupOf(context, logGroupName)];
    return { metricFilters: groups.flatMap((group) => startingWith(group.metricFilters, filterNamePrefix)) };
  },
  DeleteMetricFilter({ logGroupName, filterName }, context) {
    if (!groupOf(context, logGroupName).metricFilters.delete(filterName)) throw missing("metric filter");
    return {};
  },
  PutSubscriptionFilter(input, context) {
    const filters = groupOf(context, input.logGroupName).subscriptionFilters;
    const vendor = input.destinationArn?.split(":")[2] ?? "";
    if (["kinesis", "firehose"].includes(vendor) && input.roleArn === undefined)
      throw invalid(`A destination in ${vendor} needs a roleArn.`);
    if (!filters.has(input.filterName) && filters.size >= SUBSCRIPTIONS_PER_GROUP)
      throw new AwsError("LimitExceededException", "Resource limit exceeded.");
    const defaults = { distribution: "ByLogStream", applyOnTransformedLogs: false } as const;
    filters.set(input.filterName, { ...defaults, ...input, creationTime: Date.now() });
    return {};
  },
  DescribeSubscriptionFilters: ({ logGroupName, filterNamePrefix }, context) => ({
    subscriptionFilters: startingWith(groupOf(context, logGroupName).subscriptionFilters, filterNamePrefix),
  }),
  DeleteSubscriptionFilter({ logGroupName, filterName }, context) {
    if (!groupOf(context, logGroupName).subscriptionFilters.delete(filterName)) throw missing("subscription filter");
    return {};
  },
};
