import { byListing, defineKind, isEmpty } from "@hawser/binding";
import type { RepositoryCreationTemplateTypes as Types } from "../../../generated/repository-creation-template.types.ts";
import { accessDocument, lifecycleDocument } from "../../documents.ts";
import { encryptionFields } from "../../encryption.ts";
import family from "../../family.ts";
import { prefixAsIdentifier, prefixField, samePrefix } from "../../prefixes.ts";
import { mutabilityFields, mutabilityHooks } from "../../tag-mutability.ts";
import { newPrincipal } from "../../waits.ts";

/** AWS accepts such a template, and the pull or push that would use it then fails. */
function lacksRole({ customRoleArn, resourceTags, encryptionConfiguration = [] }: Types["parameters"]): string[] {
  const usesKms = encryptionConfiguration.some(({ encryptionType }) => encryptionType?.startsWith("KMS"));
  if (customRoleArn || (!usesKms && isEmpty(resourceTags))) return [];
  return ["without a customRoleArn, ECR cannot create repositories that have resourceTags or KMS encryption"];
}

export default defineKind<Types>(family, "RepositoryCreationTemplate", {
  externalName: prefixAsIdentifier("prefix", "prefixes"),
  incarnation: "createdAt",
  createdAt: "createdAt",
  create: "CreateRepositoryCreationTemplate",
  read: "DescribeRepositoryCreationTemplates",
  bulk: byListing(),
  update: "UpdateRepositoryCreationTemplate",
  delete: "DeleteRepositoryCreationTemplate",
  notFound: ["TemplateNotFoundException"],
  waitsOn: [newPrincipal],
  fields: {
    prefix: prefixField,
    // It stands beside the list of templates, and in none of them.
    registryId: { read: ({ account }) => account() },
    encryptionConfiguration: {
      remove: { clearTo: [{ encryptionType: "AES256" }] },
      zero: "unset",
      neededForReady: true,
    },
    ...encryptionFields,
    ...mutabilityFields,
    lifecyclePolicy: lifecycleDocument,
    repositoryPolicy: accessDocument,
  },
  hooks: { ...mutabilityHooks, isItem: ({ prefix }, _context, id) => samePrefix(id, prefix), cautions: lacksRole },
});
