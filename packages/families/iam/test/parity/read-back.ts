import { IAM, NoSuchEntityException } from "@aws-sdk/client-iam";
import type { ReadBack } from "@hawser/testkit";
import { readUsers } from "./read-users.ts";

type Add = Parameters<ReadBack>[0]["add"];

const documentOf = (encoded = "") => JSON.parse(decodeURIComponent(encoded));

async function readRoles(iam: IAM, add: Add) {
  for (const { RoleName } of (await iam.listRoles({})).Roles ?? []) {
    const { Role } = await iam.getRole({ RoleName });
    const { AttachedPolicies } = await iam.listAttachedRolePolicies({ RoleName });
    add("Role", { ...Role, AssumeRolePolicyDocument: documentOf(Role?.AssumeRolePolicyDocument), AttachedPolicies });
    for (const PolicyName of (await iam.listRolePolicies({ RoleName })).PolicyNames ?? []) {
      const { PolicyDocument } = await iam.getRolePolicy({ RoleName, PolicyName });
      add("RolePolicy", { RoleName, PolicyName, PolicyDocument: documentOf(PolicyDocument) });
    }
  }
  for (const { InstanceProfileName } of (await iam.listInstanceProfiles({})).InstanceProfiles ?? []) {
    const { InstanceProfile } = await iam.getInstanceProfile({ InstanceProfileName });
    add("InstanceProfile", { ...InstanceProfile, Roles: InstanceProfile?.Roles?.map(({ RoleName }) => RoleName) });
  }
}

async function readPolicies(iam: IAM, add: Add) {
  for (const { Arn: PolicyArn, DefaultVersionId } of (await iam.listPolicies({ Scope: "Local" })).Policies ?? []) {
    const { Policy } = await iam.getPolicy({ PolicyArn });
    const { PolicyVersion } = await iam.getPolicyVersion({ PolicyArn, VersionId: DefaultVersionId });
    add("Policy", { ...Policy, Document: documentOf(PolicyVersion?.Document) });
  }
}

async function readProviders(iam: IAM, add: Add) {
  for (const { Arn } of (await iam.listOpenIDConnectProviders({})).OpenIDConnectProviderList ?? [])
    add("OpenIDConnectProvider", await iam.getOpenIDConnectProvider({ OpenIDConnectProviderArn: Arn }));
  for (const { Arn } of (await iam.listSAMLProviders({})).SAMLProviderList ?? [])
    add("SAMLProvider", await iam.getSAMLProvider({ SAMLProviderArn: Arn }));
}

async function readAccount(iam: IAM, add: Add) {
  for (const Alias of (await iam.listAccountAliases({})).AccountAliases ?? []) add("AccountAlias", { Alias });
  try {
    add("PasswordPolicy", (await iam.getAccountPasswordPolicy({})).PasswordPolicy!);
  } catch (error) {
    if (!(error instanceof NoSuchEntityException)) throw error;
  }
}

const readBack: ReadBack = async ({ config, add }) => {
  const iam = new IAM(config);
  for (const read of [readRoles, readPolicies, readProviders, readAccount, readUsers]) await read(iam, add);
};

export default readBack;
