/** moto has no pull-through cache rules. */
import { type EcrInventory, type EcrMends, invalid } from "./state.ts";

export const cacheRuleInventory: EcrInventory = {
  PullThroughCacheRule: {
    operations: /PullThroughCacheRule/,
    notFound: "PullThroughCacheRuleNotFoundException",
    list: ({ state }) => [...state.cacheRules.items.keys()].map((id) => ({ id })),
  },
};

export const cacheRuleMends: EcrMends = {
  CreatePullThroughCacheRule: (input, { state, account }) =>
    state.cacheRules.add(input.ecrRepositoryPrefix, (ecrRepositoryPrefix) => ({
      ...input,
      ecrRepositoryPrefix,
      registryId: account,
      createdAt: new Date(),
    })),
  DescribePullThroughCacheRules: ({ ecrRepositoryPrefixes }, { state }) => ({
    pullThroughCacheRules: state.cacheRules.list(ecrRepositoryPrefixes),
  }),
  UpdatePullThroughCacheRule({ ecrRepositoryPrefix, credentialArn, customRoleArn }, { state }) {
    if (!credentialArn === !customRoleArn) throw invalid("Give one of credentialArn and customRoleArn.");
    const rule = state.cacheRules.get(ecrRepositoryPrefix);
    return Object.assign(rule, credentialArn ? { credentialArn } : { customRoleArn }, { updatedAt: new Date() });
  },
  DeletePullThroughCacheRule: ({ ecrRepositoryPrefix }, { state }) => state.cacheRules.remove(ecrRepositoryPrefix),
};
