import type { Expectations } from "@hawser/testkit";

const actionsOf = ({ DefaultActions, Actions }) => DefaultActions ?? Actions;

export default {
  statusOf: ({ State }) => State?.Code,
  whyNotImported: ({ IsDefault }) => (IsDefault ? "its listener's defaultAction" : undefined),
  chosenByAws: [
    [
      /^LB\.subnetMapping\.subnetId$/,
      (_id, { AvailabilityZones }) => AvailabilityZones.every((zone) => !zone.LoadBalancerAddresses?.length),
      "subnets says the same",
    ],
    [
      /\.forward\.targetGroup\.arn$/,
      (arn, description) => actionsOf(description).some(({ TargetGroupArn }) => TargetGroupArn === arn),
      "targetGroupArn says the same",
    ],
    [
      /\.forward\.stickiness\.duration$/,
      (_seconds, description) =>
        actionsOf(description).every(({ ForwardConfig }) => !ForwardConfig?.TargetGroupStickinessConfig?.Enabled),
      "the console's value for stickiness that is off",
    ],
  ],
  madeUpParents: {
    LB: ({ LoadBalancerArn }) => ({ LoadBalancerArn, LoadBalancerName: "made-up", State: { Code: "active" } }),
    LBListener({ RuleArn }) {
      const ListenerArn = RuleArn.replace(/listener-rule(\/.+)\/\w+$/, "listener$1");
      return { ListenerArn, LoadBalancerArn: ListenerArn.replace(/listener(\/.+)\/\w+$/, "loadbalancer$1"), Port: 80 };
    },
  },
} satisfies Expectations;
