import { CloudWatchLogs, PolicyType } from "@aws-sdk/client-cloudwatch-logs";
import type { ReadBack } from "@hawser/testkit";

/** Times are numbers here, and Terraform sorts the keys of a policy. */
function comparable(member: string, value: unknown) {
  if (["creationTime", "lastUpdatedTime", "lastModified"].includes(member)) return undefined;
  return ["accessPolicy", "policyDocument"].includes(member) ? JSON.parse(value as string) : value;
}

const readBack: ReadBack = async ({ config, add: note }) => {
  const add = (type: string, value: object) => note(type, JSON.parse(JSON.stringify(value), comparable));
  const logs = new CloudWatchLogs(config);
  const addAll = (type: string, values: object[] = []) => values.forEach((value) => add(type, value));
  const tagsOf = async (resourceArn?: string) => (await logs.listTagsForResource({ resourceArn })).tags;
  for (const group of (await logs.describeLogGroups({})).logGroups ?? []) {
    const { logGroupName } = group;
    add("Group", { ...group, tags: await tagsOf(group.logGroupArn) });
    addAll("Stream", (await logs.describeLogStreams({ logGroupName })).logStreams);
    addAll("MetricFilter", (await logs.describeMetricFilters({ logGroupName })).metricFilters);
    addAll("SubscriptionFilter", (await logs.describeSubscriptionFilters({ logGroupName })).subscriptionFilters);
  }
  for (const destination of (await logs.describeDestinations({})).destinations ?? [])
    add("Destination", { ...destination, tags: await tagsOf(destination.arn) });
  for (const policyScope of ["ACCOUNT", "RESOURCE"] as const)
    addAll("ResourcePolicy", (await logs.describeResourcePolicies({ policyScope })).resourcePolicies);
  for (const policyType of Object.values(PolicyType))
    addAll("AccountPolicy", (await logs.describeAccountPolicies({ policyType })).accountPolicies);
  addAll("Definition", (await logs.describeQueryDefinitions({})).queryDefinitions);
};

export default readBack;
