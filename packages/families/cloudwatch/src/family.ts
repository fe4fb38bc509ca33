import { defineFamily } from "@hawser/binding";

/** Each operation has a quota of its own. */
const QUOTAS: [perSecond: number, operations: string][] = [
  [3, "PutMetricAlarm PutCompositeAlarm DeleteAlarms"],
  [9, "DescribeAlarms"],
  [10, "GetDashboard ListDashboards PutDashboard DeleteDashboards ListTagsForResource"],
  [10, "GetMetricStream ListMetricStreams PutMetricStream DeleteMetricStream"],
  [20, "TagResource UntagResource"],
];

export default defineFamily({
  name: "cloudwatch",
  // It signs as `monitoring`.
  iamPrefix: "cloudwatch",
  sdk: { package: "@aws-sdk/client-cloudwatch", client: "CloudWatchClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  rateLimits: QUOTAS.flatMap(([perSecond, operations]) =>
    operations.split(" ").map((name) => ({ operations: new RegExp(`^${name}$`), burst: perSecond, perSecond })),
  ),
  defaults: { notFound: ["ResourceNotFound", "ResourceNotFoundException"], updateReplaces: true },
});
