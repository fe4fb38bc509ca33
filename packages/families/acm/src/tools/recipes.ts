import { type Draft, type Recipes, TAG_LIST } from "@hawser/binding";

function prepare(draft: Draft): void {
  const { forProvider } = draft;
  const preference = draft.take("certificateTransparencyLoggingPreference");
  if (preference)
    forProvider.options = { ...(forProvider.options as object), certificateTransparencyLoggingPreference: preference };
  const isPrivate = Object.keys(forProvider).some((field) => field.startsWith("certificateAuthorityARN"));
  // The community provider leaves the method to ACM, which chooses email for a public certificate.
  if (isPrivate) draft.take("validationMethod");
  else forProvider.validationMethod ??= "EMAIL";
}

export const recipes: Recipes = {
  groups: {
    "acm.aws.crossplane.io": {
      Certificate: {
        family: "acm",
        kind: "Certificate",
        prepare,
        fields: { ...TAG_LIST, domainValidationOptions: "validationOption" },
        status: {
          certificateARN: "arn",
          resourceRecord: { lost: "read domainValidationOptions, which has a record for each name" },
        },
      },
    },
  },
};
