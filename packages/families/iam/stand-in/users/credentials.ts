import { createPublicKey, randomBytes } from "node:crypto";
import type { ServiceSpecificCredentialMetadata as Credential } from "@aws-sdk/client-iam";
import { AwsError } from "@hawser/stand-in";
import type { Context, Mends } from "./state.ts";

const DAY_MS = 86_400_000;
/** The one service whose credentials are API keys, which can expire. */
const BEDROCK = "bedrock.amazonaws.com";

export const serviceCredentialsOf = (
  { state }: Context,
  { UserName, ServiceName }: { UserName?: string | undefined; ServiceName?: string | undefined },
): Credential[] =>
  [...state.users.serviceCredentials].filter(
    (each) => each.UserName === UserName && each.ServiceName === (ServiceName ?? each.ServiceName),
  );

function credentialIn(
  context: Context,
  input: Partial<Pick<Credential, "UserName" | "ServiceSpecificCredentialId">>,
): Credential {
  const id = input.ServiceSpecificCredentialId;
  const found = serviceCredentialsOf(context, input).find((each) => each.ServiceSpecificCredentialId === id);
  if (!found) throw new AwsError("NoSuchEntityException", `There is no credential ${id ?? ""}.`);
  return found;
}

/** From the type, exponent and modulus of an ssh-rsa line, each of which follows its length. */
function asPem(line: string): string {
  const bytes = Buffer.from(line.split(" ")[1] ?? "", "base64");
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += 4 + bytes.readUInt32BE(at))
    parts.push(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)).toString("base64url"));
  const [, e = "", n = ""] = parts;
  return String(createPublicKey({ key: { kty: "RSA", e, n }, format: "jwk" }).export({ type: "spki", format: "pem" }));
}

export const credentialMends: Mends = {
  // moto dates a login profile by its user, and drops the flag.
  async CreateLoginProfile(input, { moto, state }) {
    await moto.createLoginProfile(input);
    const kept = { CreateDate: new Date(), PasswordResetRequired: input.PasswordResetRequired ?? false };
    state.users.logins.set(input.UserName, kept);
    return { LoginProfile: { UserName: input.UserName, ...kept } };
  },
  async GetLoginProfile(input, { moto, state }) {
    const { LoginProfile } = await moto.getLoginProfile(input);
    return { LoginProfile: LoginProfile && { ...LoginProfile, ...state.users.logins.get(input.UserName) } };
  },
  async DeleteLoginProfile(input, { moto, state }) {
    state.users.logins.delete(input.UserName);
    return moto.deleteLoginProfile(input);
  },

  // moto takes one key twice, keeps its comment, and ignores the encoding.
  async UploadSSHPublicKey({ UserName, SSHPublicKeyBody: given = "" }, { all, moto }) {
    const SSHPublicKeyBody = given.startsWith("ssh-") ? given.trim().split(" ", 2).join(" ") : given;
    for (const { SSHPublicKeyId } of await all("ListSSHPublicKeys", "SSHPublicKeys", { UserName })) {
      const { SSHPublicKey } = await moto.getSSHPublicKey({ UserName, SSHPublicKeyId, Encoding: "SSH" });
      if (SSHPublicKey?.SSHPublicKeyBody === SSHPublicKeyBody)
        throw new AwsError("DuplicateSSHPublicKeyException", "The user has this key already.");
    }
    return moto.uploadSSHPublicKey({ UserName, SSHPublicKeyBody });
  },
  async GetSSHPublicKey(input, { moto }) {
    const { SSHPublicKey } = await moto.getSSHPublicKey(input);
    if (input.Encoding === "PEM" && SSHPublicKey?.SSHPublicKeyBody?.startsWith("ssh-rsa "))
      SSHPublicKey.SSHPublicKeyBody = asPem(SSHPublicKey.SSHPublicKeyBody);
    return { SSHPublicKey };
  },

  // moto takes one certificate twice.
  async UploadSigningCertificate(input, { all, moto }) {
    const present = await all("ListSigningCertificates", "Certificates", { UserName: input.UserName });
    if (present.some(({ CertificateBody }) => CertificateBody?.trim() === input.CertificateBody?.trim()))
      throw new AwsError("DuplicateCertificateException", "The user has this certificate already.");
    return moto.uploadSigningCertificate(input);
  },

  // moto has no service-specific credentials.
  async CreateServiceSpecificCredential(input, context) {
    const { UserName = "", ServiceName, CredentialAgeDays: days } = input;
    await context.moto.getUser({ UserName });
    if (serviceCredentialsOf(context, input).length >= 2)
      throw new AwsError("LimitExceededException", "A user can have two credentials for a service.");
    const [name, secret] = [`${UserName}-at-${context.account}`, randomBytes(32).toString("base64")];
    const credential: Credential = {
      ...{ UserName, ServiceName, Status: "Active", CreateDate: new Date() },
      ServiceSpecificCredentialId: `ACCA${randomBytes(9).toString("hex").toUpperCase()}`,
      ...(ServiceName === BEDROCK ? { ServiceCredentialAlias: name } : { ServiceUserName: name }),
      ...(days && { ExpirationDate: new Date(Date.now() + days * DAY_MS) }),
    };
    context.state.users.serviceCredentials.add(credential);
    const issued = ServiceName === BEDROCK ? { ServiceCredentialSecret: secret } : { ServicePassword: secret };
    return { ServiceSpecificCredential: { ...credential, ...issued } };
  },
  async ListServiceSpecificCredentials(input, context) {
    await context.moto.getUser({ UserName: input.UserName });
    return { ServiceSpecificCredentials: serviceCredentialsOf(context, input) };
  },
  UpdateServiceSpecificCredential(input, context) {
    credentialIn(context, input).Status = input.Status;
    return {};
  },
  DeleteServiceSpecificCredential(input, context) {
    context.state.users.serviceCredentials.delete(credentialIn(context, input));
    return {};
  },
};
