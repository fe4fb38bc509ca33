import { defineKind, exact, nameAsIdentifier } from "@hawser/binding";
import { asText } from "@hawser/runtime";
import type { SAMLProviderTypes } from "../../../generated/saml-provider.types.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";

export default defineKind<SAMLProviderTypes>(family, "SAMLProvider", {
  externalName: nameAsIdentifier("SAMLProviderArn", {
    full: (name, { partition, account }) => `arn:${partition}:iam::${account}:saml-provider/${name}`,
    createdAs: "Name",
  }),
  incarnation: "SAMLProviderUUID",
  create: "CreateSAMLProvider",
  read: "GetSAMLProvider",
  item: ".",
  list: "ListSAMLProviders",
  listedIds: "SAMLProviderList.*.Arn",
  update: "UpdateSAMLProvider",
  delete: "DeleteSAMLProvider",
  tagCalls: tagCallsOf("SAMLProvider", "arn"),
  fields: {
    id: { read: "SAMLProviderArn" },
    arn: { read: "SAMLProviderArn" },
    samlMetadataDocument: {
      // Some identity providers export it with a byte order mark, which IAM refuses.
      encode: (document: string) => document.trimStart(),
      same: exact((want, have) => asText(want)?.trim() === asText(have)?.trim()),
      neededForReady: true,
    },
  },
});
