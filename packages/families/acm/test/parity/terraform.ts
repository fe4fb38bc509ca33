import type { TerraformFacts } from "@hawser/testkit";

export default {
  neverLateInitialised: {
    Certificate: ["validationMethod", "keyAlgorithm", "certificateBody", "options", "subjectAlternativeNames"],
  },
  idsInText: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
  unordered: /^(SubjectAlternativeNames|DomainValidationOptions)$/,
} satisfies TerraformFacts;
