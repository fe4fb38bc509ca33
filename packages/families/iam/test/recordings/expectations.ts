import type { Expectations } from "@hawser/testkit";

const ACCOUNT = "arn:aws:iam::123456789012";

const isLinked = ({ Path = "", RoleId }: any) => RoleId !== undefined && Path.startsWith("/aws-service-role/");
const isAwsPolicy = ({ Arn = "" }: any) => Arn.includes(":aws:policy/");

/** For a policy or a role whose document was not recorded. */
const documentOf = (statement: object) =>
  encodeURIComponent(JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] }));

const PLACEHOLDERS = { datetime: "2024-01-31T12:00:00Z", partition: "aws", path: "/team/", region: "us-east-1" };

/** Some recorders parse each document, and put placeholders such as `<role-name:1>` in place of values. */
function restore(value: any, member = ""): any {
  if (value === "datetime") return PLACEHOLDERS.datetime;
  if (typeof value === "string" && member !== "SAMLMetadataDocument")
    return value.replace(
      /<([\w-]+)(?::(\d+))?>/g,
      (_all, name, number = "") => PLACEHOLDERS[name] ?? `${name}${number}`,
    );
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => restore(item));
  const restored = Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, restore(inner, name)]));
  return member.endsWith("PolicyDocument") ? encodeURIComponent(JSON.stringify(restored)) : restored;
}

/** These responses do not say which resource they are about, and no request was recorded. */
const described: Record<string, (response: any) => object[]> = {
  "OpenIDConnectProvider GetOpenIDConnectProvider": (response) => [
    { ...response, OpenIDConnectProviderArn: `${ACCOUNT}:oidc-provider/${response.Url}` },
  ],
  "SAMLProvider GetSAMLProvider": (response) => [{ ...response, SAMLProviderArn: `${ACCOUNT}:saml-provider/staff` }],
  "ServerCertificate GetServerCertificate": ({ ServerCertificate: certificate }) => [
    { ...certificate, ServerCertificateName: certificate.ServerCertificateMetadata.ServerCertificateName },
  ],
};

export default {
  restore,
  describedIn(kind, { operation, response }) {
    // A user in no group has no membership.
    if (kind === "UserGroupMembership" && response.Groups?.length === 0) return [];
    return described[`${kind} ${operation}`]?.(response);
  },
  addressOf: (kind, { Arn, Path }) => ({ Policy: { place: { path: Path } }, ServiceLinkedRole: { id: Arn } })[kind],
  wellFormedIds: { ServiceLinkedRole: `${ACCOUNT}:role/aws-service-role/any.amazonaws.com/any` },
  // An access key that is turned off is still there.
  statuses: [[/^Inactive$/, ["ready"]]],
  kindsFor: (value) => (isAwsPolicy(value) ? [] : value.RoleId && !isLinked(value) ? ["Role"] : undefined),
  whyNotImported(value) {
    if (isAwsPolicy(value)) return "AWS's own policy";
    return value.Path?.startsWith("/aws-reserved/") ? "IAM Identity Center's own role" : undefined;
  },
  chosenByAws: [
    [/^Role\.(inlinePolicy|managedPolicyArns)\b/, () => true, "each policy is an object of its own"],
    [
      /^OpenIDConnectProvider\.url$/,
      (url) => !url.includes("://"),
      "the manifest has it with https://, which IAM drops",
    ],
  ],
  madeUpParents: {
    Role: ({ RoleName }) => ({
      ...{ RoleName, RoleId: "AROAMADEUP", Path: "/", Arn: `${ACCOUNT}:role/${RoleName}` },
      AssumeRolePolicyDocument: documentOf({ Principal: { Service: "ec2.amazonaws.com" }, Action: "sts:AssumeRole" }),
    }),
    User: ({ UserName }) => ({ UserName, UserId: "AIDAMADEUP", Path: "/", Arn: `${ACCOUNT}:user/${UserName}` }),
  },
  answer({ operation, input, subject: { value } }, usual) {
    if (operation === "ListPolicies") return { Policies: isAwsPolicy(value) && input.Scope === "Local" ? [] : [value] };
    if (operation === "GetPolicyVersion")
      return { PolicyVersion: { Document: documentOf({ Action: "s3:GetObject", Resource: "*" }) } };
    if (operation === "ListRoles" && input.PathPrefix && !isLinked(value)) return { Roles: [] };
    return usual();
  },
} satisfies Expectations;
