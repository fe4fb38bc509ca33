import type { TerraformFacts } from "@hawser/testkit";

export default {
  nameArguments: { AccountAlias: "account_alias" },
  externalNames: { ServerCertificate: "name", Policy: "name", RolePolicy: "name", SAMLProvider: "name" },
  neverLateInitialised: {
    UserLoginProfile: ["passwordLength", "passwordResetRequired", "pgpKey"],
    Role: ["inlinePolicy", "managedPolicyArns"],
  },
  generatedIds:
    /^(AccessKeyId|CertificateId|GroupId|ServerCertificateId|ServiceSpecificCredentialId|SSHPublicKeyId|UserId|Password|RoleId|PolicyId|InstanceProfileId|SAMLProviderUUID)$/,
  unordered: /^ClientIDList$/,
} satisfies TerraformFacts;
