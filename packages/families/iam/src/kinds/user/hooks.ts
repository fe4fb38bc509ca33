import { AwsError } from "@hawser/aws";
import type { ResourceContext } from "@hawser/binding";
import type { DeleteEffects, Fields, Relative } from "@hawser/runtime";
import type { UserTypes } from "../../../generated/user.types.ts";
import { awaitRemovalOf } from "../../blockers.ts";
import { unlessGone } from "../../errors.ts";

type Context = ResourceContext<UserTypes>;
type Operation = keyof UserTypes["operations"];

/** What IAM wants gone before it deletes a user: how to list it, the member that names an item, and how to remove one. */
const BELONGINGS = {
  "inline policies": ["ListUserPolicies", "PolicyNames", "PolicyName", "DeleteUserPolicy"],
  "attached policies": ["ListAttachedUserPolicies", "AttachedPolicies", "PolicyArn", "DetachUserPolicy"],
  "access keys": ["ListAccessKeys", "AccessKeyMetadata", "AccessKeyId", "DeleteAccessKey"],
  "SSH keys": ["ListSSHPublicKeys", "SSHPublicKeys", "SSHPublicKeyId", "DeleteSSHPublicKey"],
  "MFA devices": ["ListMFADevices", "MFADevices", "SerialNumber", "DeactivateMFADevice"],
  "console password": ["GetLoginProfile", "LoginProfile", "UserName", "DeleteLoginProfile"],
  "signing certificates": ["ListSigningCertificates", "Certificates", "CertificateId", "DeleteSigningCertificate"],
  "service-specific credentials": [
    "ListServiceSpecificCredentials",
    "ServiceSpecificCredentials",
    "ServiceSpecificCredentialId",
    "DeleteServiceSpecificCredential",
  ],
} as const;
const GROUPS = ["ListGroupsForUser", "Groups", "GroupName", "RemoveUserFromGroup"] as const;

/** For `hawser plan`: the kinds whose objects may be deleted along with the user. None holds an inline policy. */
const KINDS: Record<string, string> = {
  "attached policies": "UserPolicyAttachment",
  "access keys": "AccessKey",
  "SSH keys": "UserSSHKey",
  "MFA devices": "VirtualMfaDevice",
  "console password": "UserLoginProfile",
  "signing certificates": "SigningCertificate",
  "service-specific credentials": "ServiceSpecificCredential",
} satisfies Partial<Record<keyof typeof BELONGINGS, string>>;

type Belonging = (typeof BELONGINGS)[keyof typeof BELONGINGS] | typeof GROUPS;

export const EMPTYING_CALLS: Operation[] = [
  ...[...Object.values(BELONGINGS), GROUPS].flatMap(([list, , , remove]) => [list, remove]),
  "DeleteVirtualMFADevice",
];

async function namesOf({ call, list, resource: { UserName } }: Context, belonging: Belonging): Promise<string[]> {
  const [operation, member, name] = belonging;
  const items = await unlessGone<(Fields | string | undefined)[]>(
    operation === "GetLoginProfile"
      ? call(operation, { UserName }).then(({ LoginProfile }) => [{ ...LoginProfile }])
      : list(operation, member as never, { UserName }),
  );
  return (items ?? []).map((item) => String(typeof item === "object" ? item[name] : item));
}

async function removeAll(context: Context, belonging: Belonging): Promise<void> {
  const { call, resource } = context;
  const [, , member, remove] = belonging;
  for (const name of await namesOf(context, belonging)) {
    await unlessGone(call(remove, { UserName: resource.UserName, [member]: name }));
    // A hardware device or a passkey is only deactivated.
    if (remove === "DeactivateMFADevice" && /^arn:[^/]*:mfa\//.test(name))
      await unlessGone(call("DeleteVirtualMFADevice", { SerialNumber: name }));
  }
}

/** A role that was written for Terraform's plain delete may list none of these, and IAM then names what is left. */
async function belongingsOf(context: Context): Promise<Record<string, string[]>> {
  const found: Record<string, string[]> = {};
  for (const [label, belonging] of Object.entries(BELONGINGS)) {
    found[label] = await namesOf(context, belonging).catch((error: unknown) => {
      if (error instanceof AwsError && error.class === "denied") return [];
      throw error;
    });
  }
  return found;
}

function relativesIn(found: Record<string, string[]>, user: string): Relative[] {
  return Object.entries(found).flatMap(([label, names]) => {
    const kind = KINDS[label] ?? label;
    return names.map((name) => ({ kind, name: kind === "UserPolicyAttachment" ? `${user}/${name}` : name }));
  });
}

/** The groups go last, so that a user who cannot be deleted yet keeps its access. */
export async function emptyUser(context: Context): Promise<Fields> {
  if (context.spec.forceDestroy) for (const belonging of Object.values(BELONGINGS)) await removeAll(context, belonging);
  else {
    const found = await belongingsOf(context);
    awaitRemovalOf(found, "Set forceDestroy to remove them", relativesIn(found, context.resource.UserName ?? ""));
  }
  await removeAll(context, GROUPS);
  return {};
}

export async function whatGoesWithIt(context: Context): Promise<DeleteEffects> {
  const found = context.spec.forceDestroy ? await belongingsOf(context) : {};
  const labels = Object.keys(found).filter((label) => found[label]?.length);
  return labels.length > 0 ? { loses: `its ${labels.join(", ")}` } : {};
}
