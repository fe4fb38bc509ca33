import { type Dependency, type Grant, inService, type Limits, linkedRole, type Permissions } from "@hawser/binding";

/** AWS lets nobody set up scaling who could not change the resource and its alarms by hand. */
const byHand: Grant = {
  sid: "ScalingResources",
  actions: [
    ...inService("cloudwatch", "DeleteAlarms DescribeAlarms PutMetricAlarm"),
    ...inService("dynamodb", "DescribeTable UpdateTable"),
    ...inService("ecs", "DescribeServices UpdateService"),
    ...["Delete", "Get", "Put"].map((verb) => `lambda:${verb}ProvisionedConcurrencyConfig`),
  ],
};

/** Each service that can be scaled has a principal of its own. */
const PRINCIPALS = "*.application-autoscaling.amazonaws.com";

function dependencies({ passRole: roles }: Limits): Dependency[] {
  const passedTo = ["application-autoscaling.amazonaws.com", PRINCIPALS];
  return [
    ["RegisterScalableTarget|PutScalingPolicy|PutScheduledAction", byHand],
    [
      "RegisterScalableTarget",
      {
        ...linkedRole("ScalingLinkedRole", "*.application-autoscaling"),
        condition: { StringLike: { "iam:AWSServiceName": PRINCIPALS } },
      },
      {
        sid: "ScalingPassRole",
        actions: ["iam:PassRole"],
        resources: roles,
        condition: { StringLike: { "iam:PassedToService": passedTo } },
      },
    ],
    // For a predictive policy's forecast.
    ["PutScalingPolicy", { sid: "ScalingMetrics", actions: ["cloudwatch:GetMetricData"] }],
  ];
}

export const permissions: Permissions = {
  dependencies,
  warnings: (grants) =>
    grants("application-autoscaling:RegisterScalableTarget")
      ? [
          "AWS checks that the provider may itself change what it scales. The policy allows that for ECS services, " +
            "DynamoDB tables and Lambda functions. For any other, such as Aurora, add the actions that AWS's error names",
        ]
      : [],
};
