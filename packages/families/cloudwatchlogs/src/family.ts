import { defineFamily, quotaOfEach } from "@hawser/binding";
import { otherChange } from "./waits.ts";

export default defineFamily({
  name: "cloudwatchlogs",
  service: "logs",
  sdk: { package: "@aws-sdk/client-cloudwatch-logs", client: "CloudWatchLogsClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  rateLimits: [
    ...quotaOfEach(50, "CreateLogStream"),
    ...quotaOfEach(25, "DescribeLogStreams"),
    ...quotaOfEach(15, "DeleteLogStream"),
    ...quotaOfEach(10, "CreateLogGroup DescribeLogGroups DeleteLogGroup"),
    ...quotaOfEach(5, "ListTagsForResource TagResource UntagResource PutRetentionPolicy DeleteRetentionPolicy"),
    ...quotaOfEach(5, "DescribeMetricFilters PutMetricFilter DeleteMetricFilter"),
    ...quotaOfEach(5, "DescribeSubscriptionFilters PutSubscriptionFilter DeleteSubscriptionFilter"),
    ...quotaOfEach(5, "DescribeDestinations DescribeResourcePolicies DescribeQueryDefinitions"),
  ],
  defaults: { notFound: ["ResourceNotFoundException"], waitsOn: [otherChange] },
});
