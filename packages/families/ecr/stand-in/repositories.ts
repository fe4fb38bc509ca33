import type * as sdk from "@aws-sdk/client-ecr";
import { respellPolicy } from "@hawser/stand-in";
import { type EcrInventory, type EcrMends, invalid } from "./state.ts";

/** Rules and tags in an order that hardly anybody writes in. Other text is left as it is. */
export function respellLifecycle(text: string | undefined): string | undefined {
  type Item = string | { rulePriority: number };
  const rank = (item: Item): string | number => (typeof item === "string" ? item : item.rulePriority);
  const reorder = (_name: string, value: unknown): unknown =>
    Array.isArray(value) ? (value as Item[]).toSorted((a, b) => (rank(a) < rank(b) ? 1 : -1)) : value;
  try {
    return JSON.stringify(JSON.parse(text ?? "", reorder));
  } catch {
    return text;
  }
}

/** What moto asks of a new repository. */
export function checkMutability({
  imageTagMutability: mode = "MUTABLE",
  imageTagMutabilityExclusionFilters: filters,
}: Pick<sdk.Repository, "imageTagMutability" | "imageTagMutabilityExclusionFilters">): void {
  if (mode.endsWith("_WITH_EXCLUSION") ? !filters?.length : filters)
    throw invalid(`${mode} ${filters?.length ? "takes no" : "needs"} exclusion filters.`);
}

export const repositoryInventory: EcrInventory = {
  Repository: {
    operations: /Repositor(y|ies)$|Resource$/,
    list: async ({ all }) =>
      (await all("DescribeRepositories", "repositories")).map((each) => ({ id: each.repositoryName })),
    describe: async ({ moto, arn }, { id }) => ({
      tags: (await moto.listTagsForResource({ resourceArn: arn(`repository/${id}`) })).tags,
    }),
  },
};

export const repositoryMends: EcrMends = {
  // moto holds the mode against its filters only in a create.
  PutImageTagMutability(input, { moto }) {
    checkMutability(input);
    return moto.putImageTagMutability(input);
  },
  // moto ignores an empty configuration, which is how Terraform says false.
  PutImageScanningConfiguration: (input, { moto }) =>
    moto.putImageScanningConfiguration({
      ...input,
      imageScanningConfiguration: { scanOnPush: input.imageScanningConfiguration?.scanOnPush ?? false },
    }),
  // moto hands both documents back as they were given.
  PutLifecyclePolicy: (input, { moto }) =>
    moto.putLifecyclePolicy({ ...input, lifecyclePolicyText: respellLifecycle(input.lifecyclePolicyText) }),
  SetRepositoryPolicy: (input, { moto, partition }) =>
    moto.setRepositoryPolicy({ ...input, policyText: respellPolicy(input.policyText, partition) }),
};
