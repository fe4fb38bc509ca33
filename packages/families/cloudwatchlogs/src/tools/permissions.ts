import { inService, passRole } from "@hawser/binding";
import type { Dependency, Limits, Permissions } from "@hawser/binding";

/** AWS asks for the action that would set the same on one log group. */
const forEveryGroup = (actions: string): Dependency[1] => ({
  sid: "LogsAccountPolicies",
  actions: inService("logs", actions),
});

function dependencies(limits: Limits): Dependency[] {
  return [
    ["Put(SubscriptionFilter|Destination|AccountPolicy)", passRole("LogsPassRole", ["logs"], limits)],
    ["CreateLogGroup|AssociateKmsKey", { sid: "LogsKey", actions: ["kms:DescribeKey"], resources: limits.kmsKey }],
    [
      "PutAccountPolicy",
      forEveryGroup(
        "CreateLogDelivery PutDataProtectionPolicy PutIndexPolicy PutMetricExtractionPolicy PutRetentionPolicy PutSubscriptionFilter PutTransformer",
      ),
      // For a data protection policy that sends its findings there.
      { sid: "LogsFindings", actions: ["firehose:TagDeliveryStream"] },
    ],
    [
      "DeleteAccountPolicy",
      forEveryGroup(
        "DeleteDataProtectionPolicy DeleteIndexPolicy DeleteMetricExtractionPolicy DeleteRetentionPolicy DeleteSubscriptionFilter DeleteTransformer",
      ),
    ],
    [
      "DescribeAccountPolicies",
      forEveryGroup(
        "DescribeIndexPolicies DescribeSubscriptionFilters GetDataProtectionPolicy GetMetricExtractionPolicy GetTransformer",
      ),
    ],
  ];
}

export const permissions: Permissions = { dependencies };
