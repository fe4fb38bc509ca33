/** moto has no repository creation templates. */
import type { RepositoryCreationTemplate as Template } from "@aws-sdk/client-ecr";
import { respellPolicy } from "@hawser/stand-in";
import { checkMutability, respellLifecycle } from "./repositories.ts";
import type { EcrInventory, EcrMends } from "./state.ts";

const DEFAULTS: Template = { encryptionConfiguration: { encryptionType: "AES256" }, imageTagMutability: "MUTABLE" };

/** What a request leaves out stays, but for the filters, which come and go with the mode. */
function changed(old: Template, input: Template, partition: string): Template {
  const filters = input.imageTagMutability && { imageTagMutabilityExclusionFilters: undefined };
  const template = { ...old, ...filters, ...input, prefix: old.prefix, updatedAt: new Date() };
  checkMutability(template);
  return {
    ...template,
    lifecyclePolicy: respellLifecycle(template.lifecyclePolicy),
    repositoryPolicy: respellPolicy(template.repositoryPolicy, partition),
  };
}

export const templateInventory: EcrInventory = {
  RepositoryCreationTemplate: {
    operations: /Template/,
    notFound: "TemplateNotFoundException",
    list: ({ state }) => [...state.templates.items.keys()].map((id) => ({ id })),
  },
};

export const templateMends: EcrMends = {
  CreateRepositoryCreationTemplate: (input, { state, account, partition }) => ({
    registryId: account,
    repositoryCreationTemplate: state.templates.add(input.prefix, (prefix) =>
      changed({ ...DEFAULTS, prefix, createdAt: new Date() }, input, partition),
    ),
  }),
  DescribeRepositoryCreationTemplates: ({ prefixes }, { state, account }) => ({
    registryId: account,
    repositoryCreationTemplates: state.templates.list(prefixes),
  }),
  UpdateRepositoryCreationTemplate(input, { state, account, partition }) {
    const template = state.templates.get(input.prefix);
    Object.assign(template, changed(template, input, partition));
    return { registryId: account, repositoryCreationTemplate: template };
  },
  DeleteRepositoryCreationTemplate: ({ prefix }, { state, account }) => ({
    registryId: account,
    repositoryCreationTemplate: state.templates.remove(prefix),
  }),
};
