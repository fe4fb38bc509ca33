import type { Group, SigningCertificate, SSHPublicKeyMetadata, User, VirtualMFADevice } from "@aws-sdk/client-iam";
import type { ServiceSpecificCredentialMetadata } from "@aws-sdk/client-iam";
import { type Discovery, discoveryRule as rule, type Lookup, type Whereabouts } from "@hawser/binding";
import type * as Types from "../../../generated/index.ts";
import { serialNumber } from "../../kinds/virtual-mfa-device/hooks.ts";

const DAY_MS = 86_400_000;

/** Upstream gives this kind no reference to its user, so it is not found through one. */
async function signingCertificates({ items }: Lookup): Promise<Whereabouts[]> {
  const found: Whereabouts[] = [];
  for (const { UserName } of await items<User>("ListUsers", "Users")) {
    const certificates = await items<SigningCertificate>("ListSigningCertificates", "Certificates", { UserName });
    found.push(...certificates.map(({ CertificateId }) => ({ id: CertificateId, place: { userName: UserName } })));
  }
  return found;
}

async function groupsOfUser({ items, place: { user } }: Lookup): Promise<Whereabouts[]> {
  const groups = await items<Group>("ListGroupsForUser", "Groups", { UserName: user });
  return groups.length > 0 ? [{ id: [user, ...groups.map(({ GroupName }) => GroupName).sort()].join("/") }] : [];
}

export const userKinds: Discovery["kinds"] = {
  // Each pair of a user and a group is imported once, from the user's side.
  GroupMembership: { find: () => [] },
  ServiceSpecificCredential: rule<Types.ServiceSpecificCredentialTypes>({
    async find({ items, place: { userName: UserName } }) {
      const all = await items<ServiceSpecificCredentialMetadata>(
        "ListServiceSpecificCredentials",
        "ServiceSpecificCredentials",
        { UserName },
      );
      return all.map((each) => ({ id: each.ServiceSpecificCredentialId, place: { serviceName: each.ServiceName } }));
    },
    complete: ({ resource: { CreateDate: from, ExpirationDate: until } }) =>
      from && until ? { settings: { credentialAgeDays: Math.round((until.getTime() - from.getTime()) / DAY_MS) } } : {},
  }),
  SigningCertificate: rule<Types.SigningCertificateTypes>({
    find: signingCertificates,
    label: ({ UserName }) => UserName,
  }),
  UserGroupMembership: { find: groupsOfUser },
  UserLoginProfile: rule<Types.UserLoginProfileTypes>({
    complete: ({ resource }) => (resource.PasswordResetRequired ? { settings: { passwordResetRequired: true } } : {}),
  }),
  UserSSHKey: rule<Types.UserSSHKeyTypes>({
    async find({ items, place: { username: UserName } }) {
      const keys = await items<SSHPublicKeyMetadata>("ListSSHPublicKeys", "SSHPublicKeys", { UserName });
      return keys.map(({ SSHPublicKeyId }) => ({ id: SSHPublicKeyId }));
    },
    complete: () => ({ settings: { encoding: "SSH" } }),
    label: ({ SSHPublicKeyId }) => SSHPublicKeyId,
  }),
  VirtualMfaDevice: rule<Types.VirtualMfaDeviceTypes>({
    async find({ items }) {
      const devices = await items<VirtualMFADevice>("ListVirtualMFADevices", "VirtualMFADevices");
      return devices.map(({ SerialNumber: id = "" }) => ({ id, place: { path: serialNumber.parse(id)?.path } }));
    },
    // The root user's device is never one to manage.
    only: ({ User }) => User?.Arn?.endsWith(":root") !== true,
  }),
};
