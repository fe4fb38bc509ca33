/** Server certificates and MFA devices, for which moto keeps no tags. */
import { randomBytes } from "node:crypto";
import type { ServerCertificateMetadata, Tag } from "@aws-sdk/client-iam";
import { AwsError, notImplemented } from "@hawser/stand-in";
import type { Context, Mends } from "./state.ts";

type Name = string | undefined;

const YEAR_MS = 365 * 86_400_000;

function present<T>(kept: Map<Name, T>, name: Name): T {
  const value = kept.get(name);
  if (value === undefined) throw new AwsError("NoSuchEntityException", `There is no ${name ?? ""}.`);
  return value;
}

function retag({ state: { users } }: Context, name: Name, added: Tag[] = [], removed: Name[] = []): object {
  const gone = [...removed, ...added.map(({ Key }) => Key)];
  users.tags.set(name, [...present(users.tags, name).filter(({ Key }) => !gone.includes(Key)), ...added]);
  return {};
}

const placed = ({ arn }: Context, name = "", Path = "/"): Pick<ServerCertificateMetadata, "Arn" | "Path"> => ({
  Path,
  Arn: arn(`server-certificate${Path}${name}`),
});

export const taggedMends: Mends = {
  // moto gives every certificate the same id and dates, takes a name twice, trims no chain, and cannot move one.
  async UploadServerCertificate(input, context) {
    const { ServerCertificateName: name, Path, Tags = [] } = input;
    const { certificates, tags } = context.state.users;
    if (certificates.has(name)) throw new AwsError("EntityAlreadyExistsException", `The name ${name ?? ""} is taken.`);
    await context.moto.uploadServerCertificate({ ...input, CertificateChain: input.CertificateChain?.trim() });
    certificates.set(name, {
      ...placed(context, name, Path),
      ServerCertificateName: name,
      ServerCertificateId: `ASCA${randomBytes(9).toString("hex").toUpperCase()}`,
      UploadDate: new Date(),
      Expiration: new Date(Date.now() + YEAR_MS),
    });
    tags.set(name, Tags);
    return { ServerCertificateMetadata: certificates.get(name), Tags };
  },
  async GetServerCertificate(input, { moto, state: { users } }) {
    const { ServerCertificate } = await moto.getServerCertificate(input);
    const name = input.ServerCertificateName;
    const kept = { ServerCertificateMetadata: users.certificates.get(name), Tags: users.tags.get(name) };
    return { ServerCertificate: ServerCertificate && { ...ServerCertificate, ...kept } };
  },
  ListServerCertificates: (_input, { state }) => ({
    ServerCertificateMetadataList: [...state.users.certificates.values()],
  }),
  UpdateServerCertificate({ ServerCertificateName: name, NewPath, NewServerCertificateName = name }, context) {
    if (NewServerCertificateName !== name) throw notImplemented("renaming a server certificate");
    const certificate = present(context.state.users.certificates, name);
    Object.assign(certificate, placed(context, name, NewPath ?? certificate.Path));
    return {};
  },
  DeleteServerCertificate(input, { moto, state: { users } }) {
    for (const kept of [users.certificates, users.tags]) kept.delete(input.ServerCertificateName);
    return moto.deleteServerCertificate(input);
  },
  TagServerCertificate: (input, context) => retag(context, input.ServerCertificateName, input.Tags),
  UntagServerCertificate: (input, context) => retag(context, input.ServerCertificateName, [], input.TagKeys),
  ListServerCertificateTags: (input, { state }) => ({ Tags: present(state.users.tags, input.ServerCertificateName) }),

  async CreateVirtualMFADevice(input, { moto, state }) {
    const output = await moto.createVirtualMFADevice(input);
    state.users.tags.set(output.VirtualMFADevice?.SerialNumber, input.Tags ?? []);
    return output;
  },
  // moto lists the seeds, which AWS gives out once.
  async ListVirtualMFADevices(input, { moto }) {
    const { VirtualMFADevices = [], ...page } = await moto.listVirtualMFADevices(input);
    return {
      ...page,
      VirtualMFADevices: VirtualMFADevices.map(({ SerialNumber, User, EnableDate }) => ({
        SerialNumber,
        User,
        EnableDate,
      })),
    };
  },
  // moto deletes a device that is in use.
  async DeleteVirtualMFADevice(input, { all, moto, state }) {
    const inUse = await all("ListVirtualMFADevices", "VirtualMFADevices", { AssignmentStatus: "Assigned" });
    if (inUse.some(({ SerialNumber }) => SerialNumber === input.SerialNumber))
      throw new AwsError("DeleteConflictException", "The device must be deactivated first.");
    state.users.tags.delete(input.SerialNumber);
    return moto.deleteVirtualMFADevice(input);
  },
  TagMFADevice: (input, context) => retag(context, input.SerialNumber, input.Tags),
  UntagMFADevice: (input, context) => retag(context, input.SerialNumber, [], input.TagKeys),
  ListMFADeviceTags: (input, { state }) => ({ Tags: present(state.users.tags, input.SerialNumber) }),
};
