import { type Draft, type Recipes, TAG_LIST } from "@hawser/binding";
import { policyTextOf } from "./structured-policy.ts";

/** The community provider names a policy after its object, where Hawser would read that as a repository's name. */
function onRepository(draft: Draft, registryField: string): void {
  draft.externalName = undefined;
  if (draft.take(registryField) === undefined) return;
  const message = `${registryField} is left out: the repository must be in the ProviderConfig's own account`;
  draft.note(["spec", "forProvider", registryField], message);
}

function asDocument(draft: Draft): void {
  const [structured, raw] = [draft.take("policy"), draft.take("rawPolicy")];
  const policy = raw ?? (structured === undefined ? undefined : policyTextOf(structured));
  if (policy !== undefined) draft.forProvider.policy = policy;
  else if (structured !== undefined)
    draft.lose(["spec", "forProvider", "policy"], "write it as JSON, with each principal's ARN");
}

export const recipes: Recipes = {
  groups: {
    "ecr.aws.crossplane.io": {
      Repository: {
        family: "ecr",
        kind: "Repository",
        fields: TAG_LIST,
        status: { repositoryArn: "arn", repositoryName: "id", repositoryUri: "repositoryUrl" },
      },
      LifecyclePolicy: {
        family: "ecr",
        kind: "LifecyclePolicy",
        prepare: (draft) => onRepository(draft, "registryID"),
        fields: { repositoryName: "repository", lifecyclePolicyText: "policy" },
        status: { repositoryName: "repository" },
      },
      RepositoryPolicy: {
        family: "ecr",
        kind: "RepositoryPolicy",
        prepare(draft) {
          onRepository(draft, "registryId");
          asDocument(draft);
        },
        fields: { repositoryName: "repository", force: { lost: "Hawser never forces a policy that locks it out" } },
      },
    },
  },
};
