import { type Context, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { SigningCertificateTypes } from "../../../generated/signing-certificate.types.ts";
import iam from "../../family.ts";
import { samePem } from "../../pem.ts";
import { credentialStatus } from "../../credentials.ts";
import { newEntity, unlessGone } from "../../errors.ts";

async function uploadsOf({ list, place }: Context<SigningCertificateTypes>, body: string): Promise<string[]> {
  const all = await unlessGone(list("ListSigningCertificates", "Certificates", { UserName: place.userName }));
  return (all ?? []).flatMap(({ CertificateId = "", CertificateBody }) =>
    samePem(body, CertificateBody) ? CertificateId : [],
  );
}

export default defineKind<SigningCertificateTypes>(iam, "SigningCertificate", {
  externalName: identifierFromProvider("CertificateId", {
    within: "userName",
    uniqueBy: "certificateBody",
    spelt: "{id}:{userName}",
  }),
  create: "UploadSigningCertificate",
  read: "ListSigningCertificates",
  pickFrom: "Certificates",
  update: "UpdateSigningCertificate",
  delete: "DeleteSigningCertificate",
  waitsOn: [newEntity],
  fields: { certificateBody: { update: createOnly, same: samePem }, status: credentialStatus },
  hooks: { candidates: uploadsOf },
});
