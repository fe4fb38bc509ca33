import { defineFamily } from "@hawser/binding";
import { otherChange } from "./waits.ts";

/** Each operation has a quota of its own. */
const eachOf = (names: string, perSecond: number): { operations: RegExp; burst: number; perSecond: number }[] =>
  names.split(" ").map((name) => ({ operations: new RegExp(`^${name}$`), burst: perSecond, perSecond }));

export default defineFamily({
  name: "cloudwatchlogs",
  service: "logs",
  sdk: { package: "@aws-sdk/client-cloudwatch-logs", client: "CloudWatchLogsClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  rateLimits: [
    ...eachOf("CreateLogStream", 50),
    ...eachOf("DescribeLogStreams", 25),
    ...eachOf("DeleteLogStream", 15),
    ...eachOf("CreateLogGroup DescribeLogGroups DeleteLogGroup", 10),
    ...eachOf("ListTagsForResource TagResource UntagResource PutRetentionPolicy DeleteRetentionPolicy", 5),
    ...eachOf("DescribeMetricFilters PutMetricFilter DeleteMetricFilter", 5),
    ...eachOf("DescribeSubscriptionFilters PutSubscriptionFilter DeleteSubscriptionFilter", 5),
    ...eachOf("DescribeDestinations DescribeResourcePolicies DescribeQueryDefinitions", 5),
  ],
  defaults: { notFound: ["ResourceNotFoundException"], waitsOn: [otherChange] },
});
