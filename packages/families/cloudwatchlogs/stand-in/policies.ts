/** moto has no account policies, and no resource policies of single groups. */
import type * as sdk from "@aws-sdk/client-cloudwatch-logs";
import { respellPolicy } from "@hawser/stand-in";
import { groupOf, type GroupState, invalid, type LogsContext, type LogsInventory, type LogsMends } from "./state.ts";
import { missing, parsed } from "./state.ts";

const groupPolicies = ({ state }: LogsContext): sdk.ResourcePolicy[] =>
  [...state.groups.values()].flatMap(({ policy }) => policy ?? []);

function groupToWrite(context: LogsContext, input: sdk.DeleteResourcePolicyRequest): GroupState {
  if (input.policyName !== undefined) throw invalid("Give a policyName or a resourceArn, not both.");
  const group = groupOf(context, input.resourceArn);
  if (input.expectedRevisionId !== group.policy?.revisionId) throw invalid("expectedRevisionId is not the latest.");
  return group;
}

const keyOf = ({
  policyType = "",
  policyName = "",
}: {
  policyType?: string | undefined;
  policyName?: string | undefined;
}): string => `${policyType}/${policyName}`;

export const policyInventory: LogsInventory = {
  ResourcePolicy: {
    operations: /ResourcePolic|DeleteLogGroup/,
    list: async (context) =>
      [...(await context.all("DescribeResourcePolicies", "resourcePolicies")), ...groupPolicies(context)].map(
        ({ policyName, resourceArn }) => ({ id: policyName ?? resourceArn }),
      ),
  },
  AccountPolicy: {
    operations: /AccountPolic/,
    list: ({ state }) => [...state.accountPolicies.values()].map(({ policyName }) => ({ id: policyName })),
  },
};

export const policyMends: LogsMends = {
  PutResourcePolicy(input, context) {
    const { resourceArn, expectedRevisionId = "0" } = input;
    parsed(input.policyDocument);
    const policyDocument = respellPolicy(input.policyDocument, context.partition);
    if (resourceArn === undefined) return context.moto.putResourcePolicy({ ...input, policyDocument });
    const group = groupToWrite(context, input);
    const revisionId = String(Number(expectedRevisionId) + 1);
    group.policy = { resourceArn, policyDocument, policyScope: "RESOURCE", revisionId, lastUpdatedTime: Date.now() };
    return { resourcePolicy: group.policy, revisionId };
  },
  async DescribeResourcePolicies({ policyScope = "ACCOUNT", resourceArn }, context) {
    const policies =
      policyScope === "ACCOUNT"
        ? await context.all("DescribeResourcePolicies", "resourcePolicies")
        : groupPolicies(context).filter((each) => resourceArn === undefined || each.resourceArn === resourceArn);
    return { resourcePolicies: policies.map((each) => ({ ...each, policyScope })) };
  },
  DeleteResourcePolicy(input, context) {
    if (input.resourceArn === undefined) return context.moto.deleteResourcePolicy(input);
    if (!groupOf(context, input.resourceArn).policy) throw missing("policy");
    groupToWrite(context, input).policy = undefined;
    return {};
  },
  PutAccountPolicy(input, { state, account }) {
    const policyDocument = JSON.stringify(parsed(input.policyDocument));
    const accountPolicy = { scope: "ALL" as const, ...input, policyDocument, accountId: account };
    state.accountPolicies.set(keyOf(input), { ...accountPolicy, lastUpdatedTime: Date.now() });
    return { accountPolicy };
  },
  DescribeAccountPolicies: ({ policyType, policyName }, { state }) => ({
    accountPolicies: [...state.accountPolicies.values()].filter(
      (each) => each.policyType === policyType && (policyName === undefined || each.policyName === policyName),
    ),
  }),
  DeleteAccountPolicy(input, { state }) {
    if (!state.accountPolicies.delete(keyOf(input))) throw missing("account policy");
    return {};
  },
};
