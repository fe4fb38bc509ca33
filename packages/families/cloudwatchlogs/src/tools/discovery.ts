import {
  type LogGroup,
  PolicyType,
  type ResourcePolicy,
  type SubscriptionFilter,
} from "@aws-sdk/client-cloudwatch-logs";
import { type Discovery, discoveryRule as rule, omitting, type Lookup, type Whereabouts } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

/** It names its group with no reference, so nothing else says where to look. */
async function subscriptionFilters({ items }: Lookup): Promise<Whereabouts[]> {
  const groups = await items<LogGroup>("DescribeLogGroups", "logGroups");
  const lists = groups.map(({ logGroupName }) =>
    items<SubscriptionFilter>("DescribeSubscriptionFilters", "subscriptionFilters", { logGroupName }),
  );
  return (await Promise.all(lists))
    .flat()
    .map(({ logGroupName, filterName: name }) => ({ place: { logGroupName, name } }));
}

async function resourcePolicies({ items }: Lookup): Promise<Whereabouts[]> {
  const inScope = (policyScope: string): Promise<ResourcePolicy[]> =>
    items("DescribeResourcePolicies", "resourcePolicies", { policyScope });
  return [
    ...(await inScope("ACCOUNT")).map(({ policyName }) => ({ id: policyName })),
    ...(await inScope("RESOURCE")).flatMap(({ resourceArn }) =>
      resourceArn === undefined ? [] : { id: resourceArn, place: { resourceArn } },
    ),
  ];
}

async function accountPolicies({ items }: Lookup): Promise<Whereabouts[]> {
  const lists = Object.values(PolicyType).map(async (policyType) => {
    const policies = await items<{ policyName: string }>("DescribeAccountPolicies", "accountPolicies", { policyType });
    return policies.map(({ policyName }) => ({ id: policyName, place: { policyType } }));
  });
  return (await Promise.all(lists)).flat();
}

export const discovery: Discovery = {
  kinds: {
    AccountPolicy: { find: accountPolicies },
    Definition: rule<Types.DefinitionTypes>({
      complete: ({ resource: { queryLanguage, parameters } }) =>
        omitting({ queryLanguage: queryLanguage === "CWLI" ? undefined : queryLanguage, parameters }),
    }),
    MetricFilter: rule<Types.MetricFilterTypes>({
      complete: ({ resource: { fieldSelectionCriteria, emitSystemFieldDimensions } }) =>
        omitting({ fieldSelectionCriteria, emitSystemFieldDimensions }),
    }),
    ResourcePolicy: { find: resourcePolicies },
    // Whatever writes to a group makes streams of its own, often by the thousand.
    Stream: { onRequest: true },
    SubscriptionFilter: rule<Types.SubscriptionFilterTypes>({
      find: subscriptionFilters,
      label: ({ filterName }) => filterName,
      complete: ({ resource: { fieldSelectionCriteria } }) => omitting({ fieldSelectionCriteria }),
    }),
  },
};
