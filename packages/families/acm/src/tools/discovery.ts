import type { CertificateSummary } from "@aws-sdk/client-acm";
import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { EVERY_CERTIFICATE } from "../kinds/certificate/hooks.ts";

export const discovery: Discovery = {
  kinds: {
    Certificate: rule<Types.CertificateTypes>({
      find: async ({ items }) =>
        (await items<CertificateSummary>("ListCertificates", "CertificateSummaryList", EVERY_CERTIFICATE)).map(
          ({ CertificateArn: id }) => ({ id }),
        ),
      // CloudFront keeps certificates of its own, and one that timed out would be requested again.
      only: ({ ManagedBy, Status }) => ManagedBy === undefined && Status !== "VALIDATION_TIMED_OUT",
      leaveOut({ Type }) {
        if (Type === "IMPORTED")
          return ["domainName", "subjectAlternativeNames", "keyAlgorithm", "options", "validationMethod"];
        return Type === "PRIVATE" ? ["validationMethod"] : [];
      },
      complete: ({ resource: { Type } }) => ({
        omissions:
          Type === "IMPORTED"
            ? [{ what: "certificateBody and privateKeySecretRef", why: "AWS never gives an imported key out" }]
            : [],
      }),
      label: ({ DomainName }) => DomainName?.replace("*", "wildcard"),
    }),
    // ACM keeps nothing of it.
    CertificateValidation: { find: () => [] },
  },
};
