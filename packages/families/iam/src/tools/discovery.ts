import { type AttachedPolicy, ListPoliciesCommand, type Policy } from "@aws-sdk/client-iam";
import { type Discovery, type DiscoveryRule, discoveryRule as rule } from "@hawser/binding";
import { asFields, asList, asText, type Fields, type ManagedObject } from "@hawser/runtime";
import type * as Types from "../../generated/index.ts";
import { withScheme } from "../kinds/open-id-connect-provider/url.ts";
import { chosenSuffixOf } from "../kinds/service-linked-role/hooks.ts";
import { userKinds } from "./users/discovery.ts";

/** Services and IAM Identity Center own the roles under these paths, and IAM lets nobody else change them. */
const isOrdinary = ({ Path }: { Path?: unknown }): boolean =>
  !/^\/aws-(service-role|reserved)\//.test(asText(Path) ?? "");

const listedIn = ({ forProvider, initProvider }: ManagedObject["spec"], field: string): (string | undefined)[] =>
  asList(forProvider[field] ?? initProvider?.[field]).map((item) => asText(asFields(item).name ?? item)?.toLowerCase());

const attachmentsTo = (noun: string): DiscoveryRule => ({
  async find({ items, parent }) {
    const input = { [`${noun}Name`]: parent[`${noun}Name`] };
    const policies = await items<AttachedPolicy>(`ListAttached${noun}Policies`, "AttachedPolicies", input);
    return policies.map(({ PolicyArn }) => ({ place: { policyArn: PolicyArn } }));
  },
});

export const discovery: Discovery = {
  commands: { ListPolicies: ListPoliciesCommand },
  kinds: {
    ...userKinds,
    AccountAlias: {
      find: async ({ items }) => (await items<string>("ListAccountAliases", "AccountAliases")).map((id) => ({ id })),
    },
    GroupPolicyAttachment: attachmentsTo("Group"),
    OpenIDConnectProvider: rule<Types.OpenIDConnectProviderTypes>({
      complete: ({ resource: { Url = "" } }) => ({ settings: { url: withScheme(Url) } }),
    }),
    Policy: {
      async find({ items }) {
        const policies = await items<Policy>("ListPolicies", "Policies", { Scope: "Local" });
        return policies.map(({ PolicyName, Path }) => ({ id: PolicyName, place: { path: Path } }));
      },
    },
    // Each policy gets an object of its own, since a Role's list would remove whatever is added later.
    Role: rule<Types.RoleTypes>({ only: isOrdinary, leaveOut: () => ["inlinePolicy", "managedPolicyArns"] }),
    RolePolicy: {
      declaredBy: (role, { PolicyName }: Fields) =>
        listedIn(role, "inlinePolicy").includes(String(PolicyName).toLowerCase()),
    },
    RolePolicyAttachment: {
      ...attachmentsTo("Role"),
      declaredBy: (role, { PolicyArn }: Fields) =>
        listedIn(role, "managedPolicyArns").includes(String(PolicyArn).toLowerCase()),
    },
    ServiceLinkedRole: rule<Types.ServiceLinkedRoleTypes>({
      // Services make these by themselves.
      onRequest: true,
      listWith: { PathPrefix: "/aws-service-role/" },
      leaveOut: (role) => (chosenSuffixOf(role) === undefined ? ["customSuffix"] : []),
      label: ({ RoleName }) => RoleName,
    }),
    UserPolicyAttachment: attachmentsTo("User"),
  },
};
