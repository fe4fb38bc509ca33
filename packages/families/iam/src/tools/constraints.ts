import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { nameUpTo, path } from "./names.ts";
import { userConstraints } from "./users/constraints.ts";

const description: TextRule = { length: [0, 1000] };
const arn: TextRule = {
  length: [20, 2048],
  form: { pattern: /^arn:[^:]+:iam::[^:]+:policy\/.+$/, words: "characters that make a policy's ARN" },
};
const attachment = { fields: { policyArn: arn } };

export const constraints: Constraints = {
  ...userConstraints,
  AccountAlias: {
    name: {
      length: [3, 63],
      form: {
        pattern: /^[a-z\d]+(-[a-z\d]+)*$/,
        words: "lower-case letters and digits, with single hyphens between them",
      },
    },
  },
  GroupPolicyAttachment: attachment,
  InstanceProfile: of<Types.InstanceProfileTypes>({ name: nameUpTo(128), fields: { path, role: nameUpTo(64) } }),
  OpenIDConnectProvider: of<Types.OpenIDConnectProviderTypes>({
    fields: { clientIdList: { length: [1, 255] }, thumbprintList: { length: [40, 40] }, url: { length: [1, 255] } },
  }),
  Policy: of<Types.PolicyTypes>({ name: nameUpTo(128), fields: { description, path } }),
  Role: of<Types.RoleTypes>({
    name: nameUpTo(64),
    fields: { description, "inlinePolicy.name": nameUpTo(128), managedPolicyArns: arn, path, permissionsBoundary: arn },
  }),
  RolePolicy: of<Types.RolePolicyTypes>({ name: nameUpTo(128), fields: { role: nameUpTo(64) } }),
  RolePolicyAttachment: attachment,
  SAMLProvider: of<Types.SAMLProviderTypes>({
    name: { length: [1, 128], form: { pattern: /^[\w.-]*$/, words: "letters, digits, underscores, dots and hyphens" } },
    fields: { samlMetadataDocument: { length: [1000, 10_000_000] } },
  }),
  ServiceLinkedRole: of<Types.ServiceLinkedRoleTypes>({
    fields: { awsServiceName: nameUpTo(128), customSuffix: nameUpTo(64), description },
  }),
  UserPolicyAttachment: attachment,
};
