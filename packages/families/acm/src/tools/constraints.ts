import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const domain: TextRule = {
  length: [1, 253],
  form: { pattern: /^(\*\.)?[a-z\d-]+(\.[a-z\d-]+)+$/i, words: "characters of a domain name, with no final dot" },
};

export const constraints: Constraints = {
  Certificate: of<Types.CertificateTypes>({
    fields: {
      // An imported certificate's is any common name, which upstream copies into the spec.
      domainName: { length: [1, 253], form: { pattern: /[^.]$/, words: "characters, with no final dot" } },
      subjectAlternativeNames: domain,
      "validationOption.domainName": domain,
      "validationOption.validationDomain": domain,
      certificateBody: { length: [1, 32_768] },
    },
  }),
};
