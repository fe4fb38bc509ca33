import { createOnly, defineKind, fromCreate, identifierFromProvider, writeOnly } from "@hawser/binding";
import type { ServiceSpecificCredentialTypes } from "../../../generated/service-specific-credential.types.ts";
import iam from "../../family.ts";
import { credentialStatus } from "../../credentials.ts";
import { newEntity } from "../../errors.ts";

const ifExpired = ({ resource }: Pick<ServiceSpecificCredentialTypes, "resource">): string | undefined =>
  resource.Status === "Expired" ? "the credential has expired" : undefined;

export default defineKind<ServiceSpecificCredentialTypes>(iam, "ServiceSpecificCredential", {
  externalName: identifierFromProvider("ServiceSpecificCredentialId", {
    within: ["userName", "serviceName"],
    spelt: "{serviceName}:{userName}:{id}",
  }),
  token: "none",
  createdAt: "CreateDate",
  create: "CreateServiceSpecificCredential",
  read: "ListServiceSpecificCredentials",
  pickFrom: "ServiceSpecificCredentials",
  list: "ListServiceSpecificCredentials",
  update: "UpdateServiceSpecificCredential",
  delete: "DeleteServiceSpecificCredential",
  waitsOn: [newEntity],
  fields: {
    status: {
      ...credentialStatus,
      frozen: ifExpired,
    },
    credentialAgeDays: { read: writeOnly, update: createOnly, zero: "unset" },
    servicePassword: { read: fromCreate("ServiceSpecificCredential.ServicePassword") },
    serviceCredentialSecret: { read: fromCreate("ServiceSpecificCredential.ServiceCredentialSecret") },
  },
  hooks: { unusable: ifExpired },
});
