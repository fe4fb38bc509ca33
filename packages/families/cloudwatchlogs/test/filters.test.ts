import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { MetricFilter } from "../generated/metric-filter.ts";
import { SubscriptionFilter } from "../generated/subscription-filter.ts";

const common = { logGroupName: "/shop/orders", destinationArn: "arn:aws:lambda:us-east-1:111111111111:function:ship" };
const spec = { ...common, name: "ship", filterPattern: "" };
const live = (more: object = {}) => ({
  ...common,
  filterName: "ship",
  filterPattern: "",
  distribution: "ByLogStream",
  ...more,
});
const upstreams = { annotations: { [ANNOTATIONS.externalName]: "cwlsf-1234567890" } };

/** The group also has a filter whose name only begins the same. */
function subscriptions(filter?: object) {
  const aws = { filter };
  const s = new Scripted(SubscriptionFilter, {
    DescribeSubscriptionFilters: () => ({
      subscriptionFilters: [live({ filterName: "ship-2" }), aws.filter ?? []].flat(),
    }),
    PutSubscriptionFilter: (input) => void (aws.filter = input),
    DeleteSubscriptionFilter: () => void (aws.filter = undefined),
  });
  return { s, aws };
}

test("upstream's external name adopts with no write, and the delete names the spec's filter", async () => {
  const { s } = subscriptions(live());
  await s.apply(spec, upstreams, 2 * PAST_A_POLL);
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
  await s.remove();
  expect(s.writes).toEqual([{ DeleteSubscriptionFilter: { logGroupName: "/shop/orders", filterName: "ship" } }]);
});

test("a stranger's subscription of the same name is not overwritten", async () => {
  const { s } = subscriptions(live({ filterPattern: "theirs" }));
  await s.apply(spec);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("did not create it"), []]);
});

test("the empty pattern is sent and put back, with what the API has no field for", async () => {
  const { s, aws } = subscriptions();
  await s.apply(spec);
  const fieldSelectionCriteria = '@aws.region = "us-east-1"';
  aws.filter = live({ filterPattern: "ERROR", fieldSelectionCriteria });
  await s.wait(2 * PAST_A_POLL);
  expect(s.writes).toEqual([
    { PutSubscriptionFilter: live() },
    { PutSubscriptionFilter: live({ fieldSelectionCriteria }) },
  ]);
});

test.each([
  ["InvalidParameterException", "Could not deliver test message to specified Kinesis stream.", "allowed to write"],
  ["InvalidParameterException", "Could not execute the lambda function.", "allowed to write"],
  [
    "ValidationException",
    "Make sure you have given CloudWatch Logs permission to assume the provided role.",
    "allowed to write",
  ],
  ["ResourceNotFoundException", "The specified log group does not exist.", "its log group"],
])("%s (%s) is a wait", async (code, message, awaited) => {
  const { s } = subscriptions();
  const put = s.script.PutSubscriptionFilter!;
  s.script.PutSubscriptionFilter = () => {
    throw refusal(code, message);
  };
  await s.apply(spec, {}, 30_000);
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining(awaited) });
  s.script.PutSubscriptionFilter = put;
  await s.wait();
  expect(s.conditions).toMatchObject(READY);
});

test("a metric filter is the same with blanks around its pattern, or its default in another spelling", async () => {
  const metricTransformations = [{ metricName: "All", metricNamespace: "Shop", metricValue: "1", defaultValue: 0 }];
  const s = new Scripted(MetricFilter, {
    DescribeMetricFilters: () => ({
      metricFilters: [{ filterName: "thing", filterPattern: " ", metricTransformations }],
    }),
  });
  const metricTransformation = { name: "All", namespace: "Shop", value: "1", defaultValue: "0.0", unit: "None" };
  await s.apply({ logGroupName: "orders", pattern: "\n", metricTransformation });
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
});
