import { ECR } from "@aws-sdk/client-ecr";
import type { ReadBack } from "@hawser/testkit";

const DOCUMENTS = ["policyText", "lifecyclePolicyText", "repositoryPolicy", "lifecyclePolicy"];

/** Terraform sorts the keys of a document. */
function comparable(member: string, value: unknown) {
  if (member === "$metadata" || member.endsWith("At")) return undefined;
  return DOCUMENTS.includes(member) && value ? JSON.parse(value as string) : value;
}

function unset(error: Error): undefined {
  if (!error.name.endsWith("PolicyNotFoundException")) throw error;
}

const readBack: ReadBack = async ({ config, add: note }) => {
  const add = (type: string, value?: object) => value && note(type, JSON.parse(JSON.stringify(value), comparable));
  const ecr = new ECR(config);
  for (const repository of (await ecr.describeRepositories({})).repositories ?? []) {
    const { repositoryName, repositoryArn: resourceArn } = repository;
    const { tags = [] } = await ecr.listTagsForResource({ resourceArn });
    add("Repository", { ...repository, tags: Object.fromEntries(tags.map(({ Key, Value }) => [Key, Value])) });
    add("LifecyclePolicy", await ecr.getLifecyclePolicy({ repositoryName }).catch(unset));
    add("RepositoryPolicy", await ecr.getRepositoryPolicy({ repositoryName }).catch(unset));
  }
  for (const rule of (await ecr.describePullThroughCacheRules({})).pullThroughCacheRules ?? [])
    add("PullThroughCacheRule", rule);
  for (const template of (await ecr.describeRepositoryCreationTemplates({})).repositoryCreationTemplates ?? [])
    add("RepositoryCreationTemplate", template);
  add("RegistryPolicy", await ecr.getRegistryPolicy({}).catch(unset));
  add("RegistryScanningConfiguration", await ecr.getRegistryScanningConfiguration({}));
  add("ReplicationConfiguration", await ecr.describeRegistry({}));
};

export default readBack;
