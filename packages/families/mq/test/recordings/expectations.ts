import type { Expectations } from "@hawser/testkit";

export default {
  statusOf: (value) => value.BrokerState,
  chosenByAws: [
    [/^Broker\.engineVersion$/, (version) => /^(5\.(1[89]|[2-9]\d)|3\.13|4\.\d+)\.\d/.test(version), "AWS's patch"],
    [/^Broker\.user\b/, () => true, "each user is a User"],
  ],
  zeroIsAChoice: /\.autoMinorVersionUpgrade$/,
} satisfies Expectations;
