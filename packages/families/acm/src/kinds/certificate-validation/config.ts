import type { CertificateDetail } from "@aws-sdk/client-acm";
import { defineKind, partOf } from "@hawser/binding";
import type { CertificateValidationTypes } from "../../../generated/certificate-validation.types.ts";
import family from "../../family.ts";
import { isPending, whyDead } from "../../standing.ts";
import { unlistedRecords, whatIsAwaited } from "./awaited.ts";

/** It only waits. ACM knows nothing of it, so any number of them may wait for one certificate. */
export default defineKind<CertificateValidationTypes>(family, "CertificateValidation", {
  externalName: partOf("certificateArn"),
  token: "id",
  timeouts: { create: 75 },
  create: "DescribeCertificate",
  read: "DescribeCertificate",
  item: "Certificate",
  waitsOn: [{ code: "ResourceNotFoundException", for: "the certificate to appear" }],
  fields: {
    validationRecordFqdns: { steers: "The DNS records that have been made. A warning names any that is missing." },
  },
  hooks: {
    read: (_context, _id, standard) => standard(),
    state: ({ resource }) => (isPending(resource) ? "creating" : "ready"),
    unusable: ({ resource }: { resource: CertificateDetail }) =>
      isPending(resource) ? `Waiting for ${whatIsAwaited(resource)}` : whyDead(resource),
    notices: ({ spec, resource }) => unlistedRecords(resource, spec.validationRecordFqdns ?? []),
  },
});
