import type { TerraformFacts } from "@hawser/testkit";

export default {
  nameArguments: { AccountAlias: "account_alias" },
  externalNames: { Policy: "name", RolePolicy: "name", SAMLProvider: "name" },
  neverLateInitialised: { Role: ["inlinePolicy", "managedPolicyArns"] },
  generatedIds: /^(RoleId|PolicyId|InstanceProfileId|SAMLProviderUUID)$/,
  unordered: /^ClientIDList$/,
} satisfies TerraformFacts;
