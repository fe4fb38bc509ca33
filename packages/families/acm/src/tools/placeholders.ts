import type { Placeholders } from "@hawser/binding";
import { asFields } from "@hawser/runtime";

export const placeholders: Placeholders = {
  kinds: {
    Certificate: {
      forProvider: { domainName: "example.com", validationMethod: "DNS" },
      namedByAws: true,
      whySketch(spec, hasSecret) {
        if (spec.certificateBody) {
          const hasKey = spec.privateKeyWo !== undefined || hasSecret(asFields(spec.privateKeySecretRef).name);
          return hasKey ? undefined : "its private key is not among the files, and cannot be made up";
        }
        const saysHow = Object.keys(spec).some((field) => /^(validationMethod|certificateAuthorityArn)/.test(field));
        return spec.domainName && saysHow ? undefined : "it needs a domainName, and a validationMethod or an authority";
      },
    },
  },
};
