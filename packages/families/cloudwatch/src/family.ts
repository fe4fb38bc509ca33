import { defineFamily, quotaOfEach } from "@hawser/binding";

export default defineFamily({
  name: "cloudwatch",
  // It signs as `monitoring`.
  iamPrefix: "cloudwatch",
  sdk: { package: "@aws-sdk/client-cloudwatch", client: "CloudWatchClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  rateLimits: [
    ...quotaOfEach(3, "PutMetricAlarm PutCompositeAlarm DeleteAlarms"),
    ...quotaOfEach(9, "DescribeAlarms"),
    ...quotaOfEach(10, "GetDashboard ListDashboards PutDashboard DeleteDashboards ListTagsForResource"),
    ...quotaOfEach(10, "GetMetricStream ListMetricStreams PutMetricStream DeleteMetricStream"),
    ...quotaOfEach(20, "TagResource UntagResource"),
  ],
  defaults: { notFound: ["ResourceNotFound", "ResourceNotFoundException"], updateReplaces: true },
});
