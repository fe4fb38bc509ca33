import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../../generated/index.ts";
import { nameUpTo, path } from "../names.ts";

const [user, group] = [nameUpTo(64), nameUpTo(128)];
const certificateBody: TextRule = { length: [1, 16_384] };
const status = { oneOf: ["Active", "Inactive"] };
const pgpKey: TextRule = {
  length: [1, 100_000],
  form: { pattern: /^(?!\s*keybase:)/, words: "characters of the public key itself, and not a Keybase user's name" },
};

export const userConstraints: Constraints = {
  AccessKey: of<Types.AccessKeyTypes>({ fields: { pgpKey, status, user } }),
  Group: of<Types.GroupTypes>({ name: group, fields: { path } }),
  GroupMembership: of<Types.GroupMembershipTypes>({ fields: { group, users: user } }),
  ServerCertificate: of<Types.ServerCertificateTypes>({ name: nameUpTo(128), fields: { certificateBody, path } }),
  ServiceSpecificCredential: of<Types.ServiceSpecificCredentialTypes>({ fields: { status, userName: user } }),
  SigningCertificate: of<Types.SigningCertificateTypes>({ fields: { certificateBody, status, userName: user } }),
  User: of<Types.UserTypes>({ name: user, fields: { path } }),
  UserGroupMembership: of<Types.UserGroupMembershipTypes>({ fields: { groups: group, user } }),
  UserLoginProfile: of<Types.UserLoginProfileTypes>({ fields: { pgpKey, user } }),
  UserSSHKey: of<Types.UserSSHKeyTypes>({
    fields: { encoding: { oneOf: ["SSH", "PEM"] }, publicKey: { length: [1, 16_384] }, status, username: user },
  }),
  VirtualMfaDevice: of<Types.VirtualMfaDeviceTypes>({ fields: { path, virtualMfaDeviceName: nameUpTo(226) } }),
};
