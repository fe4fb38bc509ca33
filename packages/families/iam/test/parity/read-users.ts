import { type IAM, NoSuchEntityException } from "@aws-sdk/client-iam";
import type { ReadBack } from "@hawser/testkit";

type Add = Parameters<ReadBack>[0]["add"];

async function readCredentials(iam: IAM, add: Add, UserName: string | undefined) {
  const user = { UserName };
  for (const key of (await iam.listAccessKeys(user)).AccessKeyMetadata ?? []) add("AccessKey", key);
  for (const each of (await iam.listSigningCertificates(user)).Certificates ?? []) add("SigningCertificate", each);
  for (const each of (await iam.listServiceSpecificCredentials(user)).ServiceSpecificCredentials ?? [])
    add("ServiceSpecificCredential", each);
  for (const { SSHPublicKeyId } of (await iam.listSSHPublicKeys(user)).SSHPublicKeys ?? [])
    add("SSHPublicKey", (await iam.getSSHPublicKey({ UserName, SSHPublicKeyId, Encoding: "SSH" })).SSHPublicKey!);
  try {
    add("LoginProfile", (await iam.getLoginProfile(user)).LoginProfile!);
  } catch (error) {
    if (!(error instanceof NoSuchEntityException)) throw error;
  }
}

export async function readUsers(iam: IAM, add: Add) {
  for (const { UserName } of (await iam.listUsers({})).Users ?? []) {
    const { AttachedPolicies } = await iam.listAttachedUserPolicies({ UserName });
    add("User", { ...(await iam.getUser({ UserName })).User, AttachedPolicies });
    await readCredentials(iam, add, UserName);
  }
  for (const { GroupName } of (await iam.listGroups({})).Groups ?? []) {
    const { Group, Users } = await iam.getGroup({ GroupName });
    const { AttachedPolicies } = await iam.listAttachedGroupPolicies({ GroupName });
    add("Group", { ...Group, AttachedPolicies, Users: Users?.map(({ UserName }) => UserName).sort() });
  }
  for (const { ServerCertificateName } of (await iam.listServerCertificates({})).ServerCertificateMetadataList ?? [])
    add("ServerCertificate", (await iam.getServerCertificate({ ServerCertificateName })).ServerCertificate!);
  for (const { SerialNumber } of (await iam.listVirtualMFADevices({})).VirtualMFADevices ?? [])
    add("VirtualMFADevice", { SerialNumber, Tags: (await iam.listMFADeviceTags({ SerialNumber })).Tags });
}
