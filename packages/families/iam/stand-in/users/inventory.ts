import { serviceCredentialsOf } from "./credentials.ts";
import type { Inventory } from "./state.ts";

/** The two kinds of membership are settings, which their test plans read. */
export const userInventory: Inventory = {
  User: {
    operations: /^(Create|Update|Delete|Get|Tag|Untag|List)User(s|Tags)?$|ForUser$/,
    list: async ({ all }) => (await all("ListUsers", "Users")).map(({ UserName }) => ({ id: UserName })),
    describe: async ({ all }, { id }) => ({ tags: await all("ListUserTags", "Tags", { UserName: id }) }),
  },
  Group: {
    operations: /^(Create|Update|Delete|Get|List)Groups?$/,
    list: async ({ all }) => (await all("ListGroups", "Groups")).map(({ GroupName }) => ({ id: GroupName })),
  },
  AccessKey: {
    of: "User",
    operations: /AccessKey/,
    list: async ({ all }, { id: UserName }) =>
      (await all("ListAccessKeys", "AccessKeyMetadata", { UserName })).map(({ AccessKeyId }) => ({ id: AccessKeyId })),
  },
  UserLoginProfile: {
    of: "User",
    operations: /LoginProfile/,
    list: ({ state }, user) => (state.users.logins.has(user.id) ? [user] : []),
  },
  UserSSHKey: {
    of: "User",
    operations: /SSHPublicKey/,
    list: async ({ all }, { id: UserName }) =>
      (await all("ListSSHPublicKeys", "SSHPublicKeys", { UserName })).map(({ SSHPublicKeyId }) => ({
        id: SSHPublicKeyId,
      })),
  },
  SigningCertificate: {
    of: "User",
    operations: /SigningCertificate/,
    async list({ all }, { id: UserName }) {
      const certificates = await all("ListSigningCertificates", "Certificates", { UserName });
      return certificates.map(({ CertificateId: name = "" }) => ({ id: `${name}:${UserName}`, name }));
    },
  },
  ServiceSpecificCredential: {
    of: "User",
    operations: /ServiceSpecificCredential/,
    list: (context, { id: UserName }) =>
      serviceCredentialsOf(context, { UserName }).map(
        ({ ServiceName = "", ServiceSpecificCredentialId: name = "" }) => ({
          id: `${ServiceName}:${UserName}:${name}`,
          name,
        }),
      ),
  },
  ServerCertificate: {
    operations: /ServerCertificate/,
    list: ({ state: { users } }) => [...users.certificates.keys()].map((id) => ({ id, tags: users.tags.get(id) })),
  },
  VirtualMfaDevice: {
    operations: /MFADevice/,
    async list({ all, state }) {
      const devices = await all("ListVirtualMFADevices", "VirtualMFADevices");
      return devices.map(({ SerialNumber: id }) => ({
        id,
        name: id?.split("/").pop(),
        tags: state.users.tags.get(id),
      }));
    },
  },
};
