import { createOnly, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { ServerCertificateTypes } from "../../../generated/server-certificate.types.ts";
import { stillInUse } from "../../errors.ts";
import iam from "../../family.ts";
import { samePem } from "../../pem.ts";
import { tagCallsOf } from "../../tags.ts";

export default defineKind<ServerCertificateTypes>(iam, "ServerCertificate", {
  externalName: nameAsIdentifier("ServerCertificateName"),
  incarnation: "ServerCertificateMetadata.ServerCertificateId",
  createdAt: "ServerCertificateMetadata.UploadDate",
  create: "UploadServerCertificate",
  read: "GetServerCertificate",
  item: "ServerCertificate",
  list: "ListServerCertificates",
  update: "UpdateServerCertificate",
  delete: "DeleteServerCertificate",
  tagCalls: { ...tagCallsOf("ServerCertificate", "id"), by: "externalName" },
  waitsOn: [stillInUse],
  timeouts: { delete: 15 },
  fields: {
    certificateBody: { update: createOnly, same: samePem },
    certificateChain: { update: createOnly, same: samePem },
    privateKey: { update: createOnly },
    path: { read: "ServerCertificateMetadata.Path", update: "NewPath", default: "/" },
    // As upstream has it, and as CloudFront takes it.
    id: { read: "ServerCertificateMetadata.ServerCertificateId" },
    arn: { read: "ServerCertificateMetadata.Arn" },
    expiration: { read: "ServerCertificateMetadata.Expiration" },
    uploadDate: { read: "ServerCertificateMetadata.UploadDate" },
  },
});
