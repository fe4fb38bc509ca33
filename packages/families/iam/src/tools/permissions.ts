import { passRole, type Permissions } from "@hawser/binding";

/** With any of these, the provider can give itself, or a principal that it controls, any permission. */
const ESCALATING = [
  ...["AttachRolePolicy", "AttachUserPolicy", "AttachGroupPolicy", "PutRolePolicy", "CreatePolicyVersion"],
  ...["UpdateAssumeRolePolicy", "CreateAccessKey", "CreateLoginProfile", "AddUserToGroup"],
];

export const permissions: Permissions = {
  dependencies: (limits) => [["AddRoleToInstanceProfile", passRole("IamPassRole", ["ec2"], limits)]],
  warnings: (grants) =>
    ESCALATING.some((action) => grants(`iam:${action}`))
      ? [
          "Managing IAM lets the provider, and whoever may create its objects, grant any permission in the account. " +
            "Limit it with a permissions boundary or a service control policy.",
        ]
      : [],
};
