import { AwsError, respellPolicy } from "@hawser/stand-in";
import type { EcrMends } from "./state.ts";

export const registryMends: EcrMends = {
  // moto hands the document back as it was given.
  PutRegistryPolicy: ({ policyText }, { moto, partition }) =>
    moto.putRegistryPolicy({ policyText: respellPolicy(policyText, partition) }),
  // moto takes any frequency with any type, crashes without rules, and keeps the order of what are sets.
  PutRegistryScanningConfiguration({ scanType = "BASIC", rules = [] }, { moto }) {
    if (scanType === "BASIC" && rules.some(({ scanFrequency }) => scanFrequency === "CONTINUOUS_SCAN"))
      throw new AwsError("ValidationException", "CONTINUOUS_SCAN needs the scan type ENHANCED.");
    const reversed = rules.map((rule) => ({ ...rule, repositoryFilters: rule.repositoryFilters?.toReversed() }));
    return moto.putRegistryScanningConfiguration({ scanType, rules: reversed.toReversed() });
  },
  // moto refuses a second rule, so it is shown each alone.
  async PutReplicationConfiguration({ replicationConfiguration }, { moto, state }) {
    const rules = replicationConfiguration?.rules ?? [];
    for (const part of rules.length > 1 ? rules.map((rule) => [rule]) : [rules])
      await moto.putReplicationConfiguration({ replicationConfiguration: { rules: part } });
    state.replicationRules = rules.length > 1 ? rules : undefined;
    return { replicationConfiguration };
  },
  DescribeRegistry: async (input, { moto, state: { replicationRules: rules } }) => ({
    ...(await moto.describeRegistry(input)),
    ...(rules && { replicationConfiguration: { rules } }),
  }),
};
